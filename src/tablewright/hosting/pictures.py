"""Uploaded pictures are decoded and written afresh, so that nothing but their pixels is kept."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from tablewright.engine.refusals import Illegal

MOST_BYTES, MOST_PIXELS, LONGEST_SIDE, MOST_A_TABLE = 12 * 1024 * 1024, 50_000_000, 2000, 300
MEDIA_TYPE = "image/webp"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def reencode(data: bytes, longest: int = LONGEST_SIDE) -> bytes:
    too_many = Illegal(f"A picture is limited to {MOST_PIXELS // 1_000_000} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_many
            opened.draft(None, (longest, longest))
            picture = ImageOps.exif_transpose(opened)
    except Illegal:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise Illegal("That file is not a PNG, JPEG, WebP, GIF or BMP picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Illegal("That picture is damaged or cut off.") from error
    if picture.mode.startswith("I"):
        # Converting 16-bit grey directly would clip nearly all of it to white.
        picture = picture.convert("I").point(lambda level: level / 257)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((longest, longest))
    picture.info.clear()
    written = io.BytesIO()
    picture.save(written, "WEBP", quality=85)
    return written.getvalue()
