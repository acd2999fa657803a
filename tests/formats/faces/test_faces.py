"""Reading faces, laying them out, and drawing them."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from feltwork.formats.faces import (
    CardText,
    FaceError,
    ImageError,
    automatic_back,
    automatic_face,
    check_image,
    lay_out,
    read_face,
    to_svg,
)
from feltwork.formats.faces.drawing import POINT, Picture, Run
from feltwork.formats.faces.fonts import built_in_font
from feltwork.formats.faces.pdf import Document, pages_as_png
from feltwork.formats.sizes import CARD_SIZES

PLACE = {"x": 5, "y": 5, "width": 50, "height": 20}


def drawn(element, columns=None, folder=None, **face):
    face = read_face({"elements": [{"kind": "text", **PLACE, **element}], **face})
    return lay_out(face, CardText("Ollie", columns or {}, "tricks.csv", 4), folder, key="trick")


def to_png(drawing, dpi):
    """The drawing without its bleed."""
    document = Document(drawing.width, drawing.height, dpi=dpi)
    stamp = document.stamp(drawing)
    with document.page():
        document.put(stamp, drawing.width / 2, drawing.height / 2)
    return pages_as_png(document, round(drawing.width / 25.4 * dpi), round(drawing.height / 25.4 * dpi))[0]


def lines(drawing):
    return [mark.text.strip() for mark in drawing.marks if isinstance(mark, Run)]


def encoded(image, kind, **settings):
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"colur": "red"}, "element 1, 'colur'.*Did you mean 'colour'"),
        ({"colour": "rde"}, "not a colour"),
        ({"width": float("nan")}, "'width'"),
        ({"kind": "star"}, "one of text, image"),
    ],
)
def test_a_wrong_face_is_refused_at_its_key(change, words):
    with pytest.raises(FaceError, match=words) as caught:
        drawn({"text": "", **change})
    assert caught.value.key == ("elements", 0, *change)


def test_a_template_reads_columns_and_nothing_else():
    drawing = drawn({"text": "{name} {{{VP}}} {Note}{Name.__class__}"}, {"vp": "2", "Note": "{vp}"})
    assert lines(drawing) == ["Ollie {2} {vp}"]
    assert [problem.kind for problem in drawing.problems] == ["column"]


def test_text_shrinks_to_fit_and_is_reported_when_it_cannot():
    fitted = drawn({"text": "word " * 40, "size": 12, "least_size": 5})
    assert not fitted.problems
    assert 5 < fitted.marks[0].size / POINT < 12
    cut = drawn({"text": "word " * 400, "size": 12, "least_size": 5})
    assert lines(cut)[-1].endswith("…")
    assert str(cut.problems[0]).startswith("tricks.csv, row 4, 'Ollie', face 'trick', element 1: ")


def test_what_a_font_cannot_show_is_reported():
    assert "U+6F22" in drawn({"text": "Ж漢"}).problems[0].reason
    assert drawn({"text": "שלום"}).problems[0].kind == "glyph"


def test_an_element_is_left_out_where_its_column_is_empty():
    assert not drawn({"text": "Cost {Cost}", "when": "Cost"}, {"Cost": " "}).marks


def test_icons_and_fonts_come_from_the_folder(tmp_path):
    Image.new("RGBA", (40, 40)).save(tmp_path / "coin.png")
    (tmp_path / "own.ttf").write_bytes(built_in_font("mono").data)
    drawing = drawn({"text": "Pay [coin] [x]"}, {}, tmp_path, icons={"coin": "coin.png"}, font="own.ttf")
    assert [type(mark) for mark in drawing.marks] == [Run, Picture, Run]
    assert (lines(drawing), drawing.problems) == (["Pay", "[x]"], [])
    assert to_png(drawing, dpi=30).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "words"),
    [("../out.png", "outside"), ("link.png", "outside"), ("no.png", "no file"), ("small.png", "5 dpi")],
)
def test_an_image_that_will_not_do_is_reported(tmp_path, name, words):
    (folder := tmp_path / "game").mkdir()
    for path in (tmp_path / "out.png", folder / "small.png"):
        Image.new("RGB", (10, 10)).save(path)
    (folder / "link.png").symlink_to(tmp_path / "out.png")
    assert words in drawn({"kind": "image", "image": "{Art}"}, {"Art": name}, folder).problems[0].reason


def test_an_image_is_judged_by_its_content():
    turned = Image.Exif()
    turned[0x0112] = 6
    checked = check_image(encoded(Image.new("CMYK", (40, 20)), "JPEG", exif=turned), "a.png")
    shown = Image.open(io.BytesIO(checked.encoded(50, 300)[1]))
    assert (checked.kind, checked.width, shown.size, shown.mode) == ("jpeg", 20, (20, 40), "RGB")
    for data, words in [
        (b"<svg/>", "not a PNG"),
        (encoded(Image.linear_gradient("L"), "PNG")[:200], "damaged"),
        (encoded(Image.new("1", (7000, 6000)), "PNG", compress_level=1), "million pixels"),
    ]:
        with pytest.raises(ImageError, match=words):
            check_image(data, "a.png")


def test_svg_keeps_text_as_text():
    root = ElementTree.fromstring(to_svg(drawn({"text": "{T}"}, {"T": '<script a="b">&\x00'})))
    assert '<script a="b">&' in "".join(root.itertext())
    assert not [each for each in root.iter() if each.tag.endswith(("script", "style"))]


def test_png_keeps_colours_and_transparency():
    drawing = drawn({"kind": "box", "fill": "{Kind}"}, {"Kind": "Air"}, colours={"air": "#ff000080"})
    image = Image.open(io.BytesIO(to_png(drawing, dpi=50.8)))
    assert image.size == (127, 178)
    assert image.getpixel((40, 30)) == pytest.approx((255, 127, 127), abs=2)


@pytest.mark.parametrize("size", CARD_SIZES)
def test_automatic_faces_are_ordinary_data_that_fit(size):
    queen = CardText("QH", {"suit": "hearts", "rank": "12"})
    spell = CardText("Gust", {"Kind": "Air", "Cost": "2", "Reach": "3", "Text": "Push a ship."})
    shown = [lay_out(read_face(automatic_face([card], size)), card) for card in (queen, spell)]
    shown.append(lay_out(read_face(automatic_back("{Odd}", size)), spell))
    assert [each.problems for each in shown] == [[], [], []]
    assert {"Q", "♥"} <= set(lines(shown[0]))
    assert {"Gust", "Air", "2", "Reach: 3"} <= set(lines(shown[1]))


def test_an_automatic_face_shows_a_column_once_however_cards_spell_it():
    cards = [CardText("Jar", {"Glaze colour": "red"}), CardText("Tile", {"glaze_colour": "blue"})]
    face = read_face(automatic_face(cards))
    assert [lines(lay_out(face, card, None)) for card in cards] == [
        ["Jar", "Glaze colour: red"],
        ["Tile", "Glaze colour: blue"],
    ]
