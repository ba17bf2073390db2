"""A case as a report: one description, set as HTML and as PDF."""

import io
import zipfile

from penmark.cases import Case

FILES = "report.html", "report.pdf"


def report_files(case: Case, names: tuple[str, ...] = FILES) -> dict[str, bytes]:
    from penmark.report.contents import describe_case
    from penmark.report.pdf import to_pdf
    from penmark.report.webpage import to_html

    report = describe_case(case)
    setters = dict(zip(FILES, (to_html, to_pdf), strict=True))
    return {name: setters[name](report) for name in names}


def report_zip(case: Case) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in report_files(case).items():
            archive.writestr(name, data)
    return buffer.getvalue()
