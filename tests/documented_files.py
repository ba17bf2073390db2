"""The files that the manual's examples name, each with a function that writes it to a path."""

import json
import zipfile

import docx
from dated_writers import CONVERT, dated_records
from intake.builders import pdf_of
from labelled_documents import json_lines, records
from writers import digest


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def message(number):
    return digest("jefferson", number, 250).text


def candidates(folder):
    for name in ("jefferson", "grant"):
        for number in range(4):
            write(folder / name / f"{number}.txt", digest(name, number, 250).text)


def others(path):
    with zipfile.ZipFile(path, "w") as archive:
        for name in ("polk", "grant", "jackson", "monroe"):
            for number in range(3):
                archive.writestr(f"{name}/{number}.txt", digest(name, number, 300).text)


def thesis(path):
    document = docx.Document()
    for number in range(3):
        document.add_paragraph(message(number))
    document.save(path)


def pan_folder(folder):
    for record in records(12):
        write(folder / f"problem-{record['id']}.txt", record["text"])
        write(folder / f"truth-problem-{record['id']}.json", json.dumps(record["truth"]))


def dated(folder, convert):
    """The writer who changes habits, under the name that the manual uses; or else the other writers."""
    chosen = (one for one in dated_records() if (one["author"] == CONVERT) == convert)
    write(
        folder / "works.jsonl", "\n".join(json.dumps(one | ({"author": "長田新"} if convert else {})) for one in chosen)
    )


FILES = {
    "candidates": candidates,
    "known": candidates,
    "known.txt": lambda path: write(path, message(0)),
    "questioned.txt": lambda path: write(path, message(5)),
    "questioned": lambda folder: write(folder / "letter.txt", message(5)),
    "letter.pdf": lambda path: path.write_bytes(pdf_of([message(5)], 70)),
    "thesis.docx": thesis,
    "others.zip": others,
    "survey.csv": lambda path: write(path, "Who,Remarks\nAnn,The hall was far too cold.\nBo,I liked the talks.\n"),
    "my-pan-folder": pan_folder,
    "more.jsonl": lambda path: path.write_bytes(json_lines(12)),
    "aozora-files": lambda folder: dated(folder, convert=False),
    "osada": lambda folder: dated(folder, convert=True),
}
