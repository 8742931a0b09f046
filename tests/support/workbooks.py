"""Workbooks and Word documents for a test."""

import io
import zipfile
from html import escape

from openpyxl import Workbook


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xls(**sheets):
    import xlwt

    book, file = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell)
    book.save(file)
    return file.getvalue()


def ods(**sheets):
    """A row is a list of cells, or its own XML."""

    def row_xml(row):
        cells = (f"<t:table-cell><x:p>{escape(str(cell))}</x:p></t:table-cell>" for cell in row)
        return row if isinstance(row, str) else f"<t:table-row>{''.join(cells)}</t:table-row>"

    tables = "".join(
        f'<t:table t:name="{name}">{"".join(map(row_xml, rows))}</t:table>'
        for name, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    body = f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
    content = f"<o:document-content {spaces}>{body}</o:document-content>"
    return zipped({"META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{escape(str(text))}</w:t></w:r></w:p>"


def word_table(*rows):
    """A cell that is None is merged with the one above."""

    def cell_xml(cell):
        return "<w:tcPr><w:vMerge/></w:tcPr><w:p/>" if cell is None else paragraph(cell)

    cells = ("".join(f"<w:tc>{cell_xml(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks, **parts):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{''.join(blocks)}</w:body>"
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {space}>{xml}</w:{name}>" for name, xml in parts.items()}
    )
