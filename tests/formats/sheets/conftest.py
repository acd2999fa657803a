"""Writers of small sheets in each format."""

import datetime
import zipfile
from xml.sax.saxutils import escape, quoteattr

import pytest

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
ODS_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def xlsx_cell(value):
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, bool):
        return f'<c t="b"><v>{value:d}</v></c>'
    if isinstance(value, int | float):
        return f"<c><v>{value}</v></c>"
    if isinstance(value, datetime.date):
        return f'<c s="1"><v>{(value - datetime.date(1899, 12, 30)).days}</v></c>'
    return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is></c>' if value else "<c/>"


def ods_cell(value):
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, bool):
        return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    if isinstance(value, int | float):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    if isinstance(value, datetime.date):
        return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
    if not value:
        return "<table:table-cell/>"
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
    return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'


class Writer:
    """A sheet is a list of rows. A row or a cell given as bytes is written as raw XML."""

    def __init__(self, folder):
        self.folder = folder

    def text(self, content, name="cards.csv", encoding="utf-8"):
        path = self.folder / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    def archive(self, name, parts):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for part, content in parts.items():
                archive.writestr(part, content)
        return self.folder / name

    def xlsx(self, *, hidden=(), after="", more=None, **sheets):
        parts, entries, links = {}, "", ""
        for number, (name, rows) in enumerate(sheets.items(), 1):
            state = "hidden" if name in hidden else "visible"
            entries += f'<sheet name={quoteattr(name)} sheetId="{number}" state="{state}" r:id="r{number}"/>'
            links += (
                f'<Relationship Id="r{number}" Type="{LINKS}/worksheet" Target="worksheets/{number}.xml"/>'
            )
            body = self._rows(rows, "row", xlsx_cell)
            parts[f"xl/worksheets/{number}.xml"] = (
                f'<worksheet xmlns="{MAIN}"><sheetData>{body}</sheetData>{after}</worksheet>'
            )
        parts |= {
            "_rels/.rels": f'<Relationships xmlns="{PACKAGE}"><Relationship Id="r1" '
            f'Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">'
            f"<sheets>{entries}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{PACKAGE}">{links}</Relationships>',
            "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/>'
            "</cellXfs></styleSheet>",
        }
        return self.archive("cards.xlsx", parts | (more or {}))

    def ods(self, **sheets):
        tables = "".join(
            f"<table:table table:name={quoteattr(name)}>"
            f"{self._rows(rows, 'table:table-row', ods_cell)}</table:table>"
            for name, rows in sheets.items()
        )
        content = (
            f'<office:document-content {ODS_SPACES} xmlns:calcext="urn:calcext"><office:body>'
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
        )
        kind = "application/vnd.oasis.opendocument.spreadsheet"
        return self.archive(
            "cards.ods", {"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content}
        )

    @staticmethod
    def _rows(rows, tag, cell):
        return "".join(
            row.decode() if isinstance(row, bytes) else f"<{tag}>{''.join(map(cell, row))}</{tag}>"
            for row in rows
        )


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    return Writer(tmp_path_factory.mktemp("sheets"))
