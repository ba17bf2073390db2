import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from tiny_bert import dated_japanese, write_tiny_bert
from transformers import AutoTokenizer, BertModel
from writers import japanese

from penmark import hardware
from penmark.cli.main import build_parser, main
from penmark.errors import PenmarkError
from penmark.verification.comparer import Pair
from penmark.verification.cross_encoder import fitting, network, training
from penmark.verification.cross_encoder.base import Tokenizer
from penmark.verification.cross_encoder.calibration import Calibration, calibrate
from penmark.verification.cross_encoder.judge import TrainedJudge
from penmark.verification.cross_encoder.material import draw_material
from penmark.verification.cross_encoder.network import CrossEncoder
from penmark.verification.cross_encoder.recipe import Recipe
from penmark.verification.cross_encoder.scoring import load_network, same_author_probabilities
from penmark.verification.cross_encoder.stored import find_trained, open_model, trained_models
from penmark.verification.cross_encoder.training import train_models
from penmark.verification.cross_encoder.windows import matched_windows
from penmark.verification.dated_pairs import dated_works

STORED = Path(__file__).parents[1] / "stored" / "bert-1"
DOCUMENTS = dated_japanese()


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return write_tiny_bert(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="module")
def recipe(base):
    return Recipe(str(base), 48, shares=(2, 1, 1), trials=40, layers=2, frozen=1, learning_rate=1e-2, batch=12)


@pytest.fixture(scope="module")
def model(recipe, tmp_path_factory):
    return train_models(DOCUMENTS, recipe, tmp_path_factory.mktemp("models") / "tiny")[0]


@pytest.fixture
def exact(monkeypatch):
    for module in (hardware, network):
        monkeypatch.setattr(module, "HAS_BFLOAT16", False)


def test_the_defaults_are_the_papers():
    args = build_parser().parse_args(["train", "bert"])
    assert (args.base, args.pairs, args.epochs) == ("tohoku-nlp/bert-base-japanese", 36_000, 1)
    assert (args.learning_rate, args.batch, args.frozen, args.same_document) == (3e-6, 16, 0, True)


def test_mecab_and_wordpiece_tokens_are_traced_to_their_characters(base):
    tokenizer, text = Tokenizer(base), "図書館で ＸＹＺ鯨を見てみたよ！"
    names = {number: token for token, number in tokenizer.vocabulary.items()}
    tokens = [
        (names[one], text[slice(*span)]) for one, span in zip(tokenizer.ids(text), tokenizer.spans(text), strict=True)
    ]
    assert tokens[:3] == [("図書", "図書"), ("##館", "館"), ("で", "で")]
    assert {characters.strip() for token, characters in tokens if token == "[UNK]"} == {"ＸＹＺ鯨"}
    assert tokens[-1] == ("!", "！")


def test_evidence_cannot_pose_as_a_separator_or_stop_the_tokenizer(base):
    tokenizer = Tokenizer(base)
    ids = tokenizer.ids("山[SEP]川\0\ud800庭")
    assert tokenizer.separator not in ids
    assert ids[-1] == tokenizer.vocabulary["庭"]


@pytest.mark.parametrize("frozen", [0, 1, 2])
def test_the_logits_and_gradients_are_those_of_a_linear_layer_on_berts_cls(base, exact, frozen):
    pairs = [(japanese("丁寧", 1, first), japanese("気軽", 2, second)) for first, second in ((3, 5), (5, 90), (90, 12))]
    own, bert = CrossEncoder(base, None, frozen).cpu(), BertModel.from_pretrained(base, add_pooling_layer=False)
    tokenizer = AutoTokenizer.from_pretrained(base, mecab_kwargs={"mecab_dic": "ipadic"})
    firsts, seconds = map(list, zip(*pairs, strict=True))
    inputs = tokenizer(firsts, seconds, truncation=True, max_length=512, padding=True, return_token_type_ids=True)
    expected = own.head(bert(**inputs.convert_to_tensors("pt")).last_hidden_state[:, 0])
    logits = own([own.tokens(*pair) for pair in pairs])
    torch.testing.assert_close(logits, expected, atol=1e-4, rtol=0)
    (logits + expected).diff().sum().backward()
    gradients = [layers[-1].attention.self.key.weight.grad for layers in (own.layers, bert.encoder.layer)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=0)


def test_an_attribution_is_the_slope_of_attending_to_the_token(base, exact):
    own, bert = CrossEncoder(base, None, 1), BertModel.from_pretrained(base, add_pooling_layer=False).double()
    first, second = own.tokens(japanese("丁寧", 1, 1), japanese("硬派", 1, 1))
    ids = torch.tensor([[2, *first, 3, *second, 3]]).expand(2, -1)
    types = (torch.arange(ids.shape[1]) > len(first) + 1).long().expand(2, -1)
    places = [*range(1, len(first) + 1), *range(len(first) + 2, ids.shape[1] - 1)]
    for place, slope in zip(places, np.concatenate(own.attributions((first, second))), strict=True):
        mask = torch.zeros(2, 1, ids.shape[1], ids.shape[1], dtype=torch.double)
        mask[1, ..., place] = 1e-4
        with torch.no_grad():
            cls = bert(ids, attention_mask=mask, token_type_ids=types).last_hidden_state[:, 0]
            nudged = (cls @ own.head.weight.double().T).diff().diff(dim=0).item() / 1e-4
        assert slope == pytest.approx(nudged, abs=1e-4)


def test_two_long_paragraphs_are_trimmed_evenly():
    assert network.trimmed(range(900), range(300)) == (range(254), range(255))


def test_windows_are_of_one_width_cover_both_texts_and_ignore_their_order():
    for first, second in np.random.default_rng(0).integers(1, 1500, (200, 2)).tolist():
        windows = matched_windows(first, second)
        assert {one.stop - one.start for pair in windows for one in pair} == {min(first, second, 254)}
        for side, length in enumerate((first, second)):
            assert {at for pair in windows for at in range(pair[side].start, pair[side].stop)} == set(range(length))
        assert [pair[::-1] for pair in windows] == matched_windows(second, first)


def test_training_learns_a_rule_that_needs_both_sides(base, tmp_path):
    own = CrossEncoder(base, None, 0)
    sides = np.random.default_rng(0).integers(10, 13, (1700, 2))
    pairs, same = [([int(a)] * 3, [int(b)] * 3) for a, b in sides], sides[:, 0] == sides[:, 1]
    recipe = Recipe(learning_rate=1e-2, batch=8)
    fitting.fit(own, pairs.__getitem__, same[:1600], recipe, tmp_path / "checkpoint", "key", lambda *_: None)
    assert ((own.log_odds(pairs[1600:]) > 0) == same[1600:]).mean() > 0.95


def test_calibration_is_a_logistic_fit_that_fades_for_texts_shorter_than_any_tried():
    chance = np.random.default_rng(0)
    authors = chance.integers(0, 300, (2000, 2))
    authors[::2, 1] = authors[::2, 0]
    same = authors[:, 0] == authors[:, 1]
    scores = chance.normal(size=(3, 2000)) + np.outer([0.3, 1, 2], same)
    calibration = Calibration(calibrate(scores, authors, np.array([32.0, 90, 254]), np.array([20.0, 60, 160])), "")
    for row, tokens, words in zip(scores, (32, 90, 254), (20, 60, 160), strict=True):
        expected = LogisticRegression(C=1e6, class_weight="balanced").fit(row[:, None], same)
        ratios = calibration.log_lrs(row, np.full(2000, tokens))
        np.testing.assert_allclose(ratios, expected.decision_function(row[:, None]) / np.log(10), atol=0.05)
        assert calibration.validation(tokens * 1.2).words == words
    assert calibration.log_lrs(np.array([9.0, -9.0]), np.array([16, 0])).tolist() == [0, 0]


def test_a_trials_ratio_is_not_fitted_on_its_own_authors_and_a_backward_model_says_nothing():
    chance = np.random.default_rng(1)
    authors = chance.integers(0, 12, (400, 2))
    authors[::2, 1] = authors[::2, 0]
    scores = (chance.normal(size=400) + 2 * (authors[:, 0] == authors[:, 1]))[None]
    changed = scores - 5 * (
        (authors == 0).any(axis=1) & (np.arange(400) != (trial := (authors == 0).all(axis=1).argmax()))
    )
    first, second, backward = (calibrate(one, authors, np.ones(1), np.ones(1)) for one in (scores, changed, -scores))
    assert first["log_lrs"][0, trial] == second["log_lrs"][0, trial] != 0
    assert not backward["lines"].any()


def test_trials_pair_different_documents_of_authors_who_were_not_trained_on(recipe):
    material = draw_material(dated_works(DOCUMENTS), replace(recipe, same_document=False))
    trained = {work.author for pair in material.pairs["train"] for work in pair.works}
    others = material.trials + material.pairs["dev"] + material.pairs["test"]
    assert not trained & {work.author for pair in others for work in pair.works}
    assert all(pair.works[0].id != pair.works[1].id for pair in others + material.pairs["train"])


def test_only_the_trained_weights_are_stored(model):
    assert sorted(path.name for path in model.folder.iterdir()) == [
        "card.json",
        "trials.safetensors",
        "weights.safetensors",
    ]
    assert {name.split(".")[1] for name in load_file(model.folder / "weights.safetensors")} == {"1", "weight", "bias"}
    assert model.language == "ja"
    assert sum(model.card["parts"]["train"]["pairs"].values()) == 48


def test_a_stopped_training_resumes_to_the_same_model(model, recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(training, "REPORT_SECONDS", 0)

    def stop(message):
        if message.startswith("Training steps: 2 of 4"):
            raise KeyboardInterrupt

    out, said = tmp_path / "tiny", []
    with pytest.raises(KeyboardInterrupt):
        train_models(DOCUMENTS, recipe, out, say=stop)
    with pytest.raises(PenmarkError, match="unfinished training on other documents or with other options"):
        train_models(DOCUMENTS, replace(recipe, batch=6), out)
    (resumed,) = train_models(DOCUMENTS[::-1], recipe, out, cache=tmp_path / "cache", say=said.append)
    assert [line.split(",")[0] for line in said if line.startswith("Training")] == ["Training steps: 4 of 4"]
    assert said[-1].endswith("min left")
    assert resumed.version == model.version
    assert train_models(DOCUMENTS, recipe, tmp_path / "again", cache=tmp_path / "cache")[0].version == model.version
    with pytest.raises(PenmarkError, match="holds another model"):
        train_models(DOCUMENTS[1:], recipe, out)
    assert train_models(DOCUMENTS, recipe, out) == [resumed]


def test_the_judge_reads_all_of_both_texts_in_either_order(model):
    judge, known, questioned = TrainedJudge(model), japanese("丁寧", 7, 70), japanese("気軽", 8, 50)
    pair, other_end = Pair((known,), questioned), Pair((known[:-200] + questioned[:200],), questioned)
    measures = judge.measure([pair, other_end, Pair((known,), questioned[:60])])
    assert TrainedJudge(model).measure([pair.swapped()])["score"][0] == measures["score"][0] != measures["score"][1]
    assert measures["tokens"][0] == 254 > 45 > measures["tokens"][2]
    weights = judge.comparer.weigh(pair)
    assert weights.shape == (len(questioned),)
    assert weights.sum() == pytest.approx(measures["score"][0])
    assert np.ptp(weights[-100:]) > 0


def test_the_judges_softmax_is_between_the_papers_for_the_two_orders(model):
    first, second = "山と川を見ました。" * 9, "庭と山を見ました。" * 9
    both = same_author_probabilities(model.folder, [(first, second), (second, first)])
    softmax = TrainedJudge(model).measure([Pair((first,), second)])["softmax"]
    assert both[0] != both[1]
    assert softmax == pytest.approx(expit(np.log(both / (1 - both)).mean()))


def test_a_model_stored_in_format_1_still_gives_its_answers():
    judge = TrainedJudge(find_trained(f"bert:{STORED}"))
    measures = judge.measure([Pair((japanese("丁寧", 1),), japanese(writer, 2)) for writer in ("丁寧", "気軽")])
    assert judge.log_lrs(measures) == pytest.approx([0.36, 0.08], abs=0.05)
    assert judge.validation(measures).summary.authors == 6


def test_damaged_folders_are_not_listed_and_say_why_when_named(model, tmp_path, monkeypatch):
    monkeypatch.setenv("PENMARK_MODELS", str(tmp_path))
    card = (model.folder / "card.json").read_text()
    cards = {"cut": card[:50], "list": "[]", "newer": '{"format": 2}', "odd": card.replace('"ja"', "7"), "good": card}
    for name, text in cards.items():
        (shutil.copytree(model.folder, tmp_path / name) / "card.json").write_text(text)
    (tmp_path / "unfinished").mkdir()
    assert list(trained_models()) == ["bert:good"]
    assert find_trained("bert:good").version == find_trained(f"bert:{model.folder}").version
    assert not any(map(find_trained, ["bert", "bert:", "good", "bert:absent", "bert:\0", "bert:" + "x" * 5000]))
    for name, cause in {"cut": "damaged", "odd": "damaged", "newer": "Upgrade", "unfinished": "no finished"}.items():
        with pytest.raises(PenmarkError, match=cause):
            find_trained(f"bert:{name}")
    (tmp_path / "good" / "weights.safetensors").write_bytes(b"other")
    with pytest.raises(PenmarkError, match="has changed since the model was trained"):
        TrainedJudge(find_trained("bert:good"))


def test_a_missing_or_changed_base_is_refused(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "copy", ignore=shutil.ignore_patterns("base"))
    with pytest.raises(PenmarkError, match="which is not there now"):
        load_network(open_model(folder))
    write_tiny_bert(folder / "base", width=8, layers=2, seed=1)
    with pytest.raises(PenmarkError, match="has changed since"):
        load_network(open_model(folder))


@pytest.fixture
def command(base, tmp_path, monkeypatch):
    monkeypatch.setenv("PENMARK_MODELS", str(tmp_path / "models"))
    lines = (json.dumps({"text": one.text, "author": one.author, "date": one.date}) for one in DOCUMENTS)
    (tmp_path / "dated.jsonl").write_text("\n".join(lines))
    options = "--pairs 12 --trials 40 --layers 1 --shares 2 1 1"
    return ["train", "bert", "--base", str(base), *options.split(), str(tmp_path / "dated.jsonl")]


def test_the_command_trains_a_method_for_each_split_and_repeat(command, capsys):
    command += ["--name", "own", "--splits", "2", "--repeats", "2", "--no-same-document"]
    assert main([*command, "--json"]) == 0
    cards = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [card["method"] for card in cards] == list(trained_models())
    assert len({card["sha256"]["weights.safetensors"] for card in cards}) == 4
    authors = [card["parts"]["test"]["authors"] for card in cards]
    assert authors[0] == authors[1] != authors[2] == authors[3]
    assert not find_trained("bert:own-split1-repeat2").training_authors & set(authors[0])
    assert "same-document" not in cards[0]["parts"]["train"]["pairs"]
    assert main(command) == 0
    accuracy = np.mean([own["accuracy"] for card in cards for own in card["parts"]["test"]["results"].values()])
    assert capsys.readouterr().out.splitlines()[-1].split()[:4] == ["test", "all", "48", f"{accuracy:.3f}"]


def test_an_unreadable_file_is_named_and_the_rest_are_trained_on(command, tmp_path, capsys):
    (tmp_path / "broken.zip").write_bytes(b"PK\3\4")
    assert main([*command, str(tmp_path / "broken.zip")]) == 2
    assert "broken.zip" in capsys.readouterr().err.splitlines()[0]
    assert list(trained_models()) == ["bert:trained"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shares 356 22 34", "Calibration needs 4 authors"),
        ("--far-years 40", "same-author-far need"),
        ("--base nobody/nothing", "nobody/nothing/config.json could not be fetched. Check the name"),
        ("--base .", "cannot be used as a base model"),
        ("--layers 4", "has 3 layers"),
        ("--frozen 1", "leaves none to train"),
        ("--learning-rate nan", "--learning-rate must be"),
        ("--repeats 0", "Train 1 to 100 models"),
        ("--name ../up", "may hold letters"),
        ("--corpus aozora-train", "with --corpora"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(command, options, cause, tmp_path, monkeypatch, capsys):
    def offline(*_):
        raise OSError

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    monkeypatch.chdir(tmp_path)
    assert main(command + options.split()) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "models").exists()


@pytest.mark.parametrize("line", ["detector --corpora in --out out", "--corpora in --out out detector"])
def test_a_shipped_model_gets_its_folders(line, tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("penmark.cli.train.resolve_name", lambda name: lambda *folders: calls.append((name, *folders)))
    assert main(["train", *line.split()]) == 0
    assert calls == [("penmark.segmentation.training:build_detector", Path("in"), Path("out"))]
