"""Tell what a file is from its first bytes, and whether one that we cannot read could hold code."""

from __future__ import annotations

import re

HEAD = 2048  # enough for every mark below
_UNPACK = "unpack it and check the folder"
# Files that are known to hold code, or other files, and that we do not read.
_UNREAD = {
    rb"BC\xc0\xde|\xde\xc0\x17\x0b": "it is LLVM bitcode; check what is linked from it, or "
    "turn it into text with llvm-dis",
    rb"[\xce\xcf]\xfa\xed\xfe|\xfe\xed\xfa[\xce\xcf]|\xca\xfe\xba\xbe\0\0\0[\1-\x1f]": "it is "
    "Mach-O, and only ELF is read",
    rb"MZ.{62,}PE\0\0|MZ.{54}ARM\x64": "it is a Windows or UEFI program, and only ELF is read",
    rb"\x7fELF.{48,1020}UPX!": "it is packed with UPX; check what `upx -d` makes of it",
    rb"\x7fELF.{4}AI[\1\2]|#!.{,200}Makeself": f"it carries an archive of its own; {_UNPACK}",
    rb"\0asm": "it is WebAssembly, and only ELF is read",
    rb"go object ": "it is Go's own kind of object; check the linked program",
    rb"\xed\xab\xee\xdb": f"it is an RPM package; {_UNPACK}",
    rb"07070[127][0-9A-Fa-f]{32}": f"it is a cpio archive; {_UNPACK}",
    rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07|\x04\x22\x4d\x18|\x02\x21\x4c\x18|LZIP\x01|\x89LZO"
    rb"|\x5d\0\0..\xff{8}|MSCF\0\0": f"its kind of compression is not read; {_UNPACK}",
    rb"hsqs|sqsh|UBI#|\x31\x18\x10\x06|\x45\x3d\xcd\x28|QFI\xfb|\x3a\xff\x26\xed|.{1024}\xe2\xe1\xf5"
    rb"\xe0|.{1080}\x53\xef[\0-\4]\0[\1-\3]\0": f"it is the image of a file system; {_UNPACK}",
    rb"\x27\x05\x19\x56|UF2\n|ANDROID!|:[0-9A-F]{10,}\r?\n:|S0[0-9A-F]{8,}\r?\nS": "it is an "
    "image to boot or to flash; check the ELF file that it was made from",
}
_MARKS = [(re.compile(mark, re.S), why) for mark, why in _UNREAD.items()]
_NAME_OF_CODE = re.compile(r"\.(o|obj|a|lib|so(\.\d+)*|ko|bc|elf|axf|exe|dll|bin|img)\Z", re.I)


def why_unread_by_mark(head: bytes) -> str | None:
    return next((why for mark, why in _MARKS if mark.match(head)), None)


def why_unread(name: str, head: bytes) -> str | None:
    """None if it holds no code, as far as its marks and its name tell."""
    if why := why_unread_by_mark(head):
        return why
    # A linker script has a library's name, and is text.
    if _NAME_OF_CODE.search(name) and re.search(rb"[\0-\x08]", head):
        return "its name says that it holds code, and it is not ELF"
    return None
