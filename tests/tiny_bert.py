"""A small random BERT with the paper's tokenizer, and model-written dated documents to train it on."""

import json

import fugashi
import ipadic
import torch
from transformers import BertConfig, BertModel
from writers import JAPANESE_HABITS, japanese

from penmark import Document

YEARS = (1900, 1904, 1925)


def dated_japanese(authors=12):
    """Authors share three sets of habits, so a model can tell many of them apart but not all."""
    habits = list(JAPANESE_HABITS)
    return [
        Document(
            f"{author}/{year}",
            "\n".join(japanese(habits[author % 3], f"{author} {year} {line}", 20) for line in range(4)),
            f"author {author}",
            str(year + author % 2),
        )
        for author in range(authors)
        for year in YEARS
    ]


def write_tiny_bert(folder, width=16, layers=3, seed=0):
    """MeCab and WordPiece with no dictionary named, as in models from before there was a choice."""
    tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    words = {word.surface for writer in JAPANESE_HABITS for word in tagger(japanese(writer, 0, 400))}
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "!",
        "図書",
        "##館",
        *sorted(words - {"図書館", "図書"}),
    ]
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=width,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=width,
        initializer_range=0.2,
        tokenizer_class="BertJapaneseTokenizer",
    )
    torch.manual_seed(seed)
    model = BertModel(config, add_pooling_layer=False)
    for name, weights in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(weights, std=0.1)
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
    settings = {"do_lower_case": False, "word_tokenizer_type": "mecab", "subword_tokenizer_type": "wordpiece"}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings))
    return folder
