"""A run as an animated GIF, written a frame at a time so that memory stays flat."""

from collections.abc import Iterator
from typing import BinaryIO

from coderetreat.life.cells import Box
from coderetreat.life.playing.camera import Camera
from coderetreat.life.playing.frames import Frame
from coderetreat.system.errors import InputError

PALETTE = bytes.fromhex("ffffff 1c64d8 1e9e4a d62f2f b030c0")  # in the order of Fate
PIXELS = 640
LARGEST_VIEW = (320, 240)


def saved_as_gif(frames: Iterator[Frame], stream: BinaryIO, fps: float) -> Iterator[Frame]:
    """Passes the frames on, and writes each one as it goes by."""
    try:
        from PIL import GifImagePlugin, Image
    except ImportError:
        raise InputError(
            'A GIF needs Pillow, the extra `gif`. In the checkout: pip install ".[gif]"'
        ) from None
    camera, size = Camera(), None
    milliseconds = min(max(20, round(1000 / fps)), 600_000)  # browsers slow down anything quicker
    for frame in frames:
        is_first = size is None
        size = size or _view_size(frame)
        window = camera.aim(frame.world, frame.board, *size)
        scale = max(2, PIXELS // max(size))
        image = Image.frombytes("P", size, b"".join(map(bytes, frame.fates(window))))
        image.putpalette(PALETTE)
        image = image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)
        if is_first:
            stream.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        stream.writelines(GifImagePlugin.getdata(image, duration=milliseconds))
        yield frame
    stream.write(b";")


def _view_size(frame: Frame) -> tuple[int, int]:
    box = frame.board.box if frame.board else Box.bounding(frame.world).grown(18)
    return min(box.width, LARGEST_VIEW[0]), min(box.height, LARGEST_VIEW[1])
