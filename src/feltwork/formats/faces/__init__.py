"""Card faces: a layout as plain data, one engine that fills it in, and back ends that draw the result.

face = read_face({"elements": [{"kind": "text", "text": "{Name}", "x": 4, "y": 4, "width": 55, "height": 9}]})
drawing = lay_out(face, CardText("Ollie", {"Cost": "2"}), folder)
to_svg(drawing), drawing.problems
"""

from feltwork.formats.faces.automatic import automatic_back, automatic_face
from feltwork.formats.faces.columns import CardText, cards_of_sheet
from feltwork.formats.faces.drawing import Drawing, Problem
from feltwork.formats.faces.images import ImageError, check_image
from feltwork.formats.faces.layout import lay_out
from feltwork.formats.faces.schema import Face, FaceError, read_face, read_faces
from feltwork.formats.faces.svg import to_svg

__all__ = [
    "CardText",
    "Drawing",
    "Face",
    "FaceError",
    "ImageError",
    "Problem",
    "automatic_back",
    "automatic_face",
    "cards_of_sheet",
    "check_image",
    "lay_out",
    "read_face",
    "read_faces",
    "to_svg",
]
