"""The report as a PDF, set by Typst. The template gets it as data, so no text of a user's is read as markup."""

import json
from dataclasses import asdict
from pathlib import Path

import typst

from penmark.report.blocks import Report
from penmark.report.fonts import FONT_FOLDERS


def to_pdf(report: Report) -> bytes:
    return typst.compile(
        Path(__file__).with_name("report.typ"),
        font_paths=list(FONT_FOLDERS),
        sys_inputs={"report": json.dumps(asdict(report))},
        pdf_tags=False,  # tagging a table of thousands of rows takes far longer than setting it
    )
