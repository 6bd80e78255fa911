"""What the app as one file needs from the layers below. It is apart from `terms`, since it loads asyncio."""

from xlrules.character.create import file_stem
from xlrules.disk.files import Written, recording
from xlrules.store.discover import BACKUPS
from xlrules.store.far_folder import FarListing, FileStamp
from xlrules.store.mirror import Mirror, NotCarried
from xlrules.store.parcel import MOST_BYTES_IN_A_PARCEL, has_macros, lay_out_parcel, packed, unpacked

__all__ = [
    "BACKUPS",
    "MOST_BYTES_IN_A_PARCEL",
    "FarListing",
    "FileStamp",
    "Mirror",
    "NotCarried",
    "Written",
    "file_stem",
    "has_macros",
    "lay_out_parcel",
    "packed",
    "recording",
    "unpacked",
]
