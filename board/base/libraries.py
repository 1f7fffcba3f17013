"""The system's own libraries that Skia needs, and that a bare Linux may lack."""

import re

from board.base.message import msg

INSTALL_LIBRARIES = msg(
    "Raceboard needs the system's libEGL and libGL to draw tracks. Install them, and start it "
    "again. Debian or Ubuntu: “sudo apt install libegl1 libgl1”. Fedora: “sudo dnf install "
    "libglvnd-egl libglvnd-glx”. Arch: “sudo pacman -S libglvnd”."
)


def lacks_a_library(error: BaseException) -> bool:
    return isinstance(error, ImportError) and bool(re.search(r"\blibE?GL\.so", str(error)))
