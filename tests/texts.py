"""A team's texts, in which a zorp is both an animal and a tool."""

import gzip

KINDS = {
    "animals": (
        ("zorp", "wolf", "bear", "lynx", "boar"),
        ("A wild {} growled.", "The hungry {} howled.", "We fed the {} meat.", "One young {} slept."),
    ),
    "tools": (
        ("zorp", "axe", "chisel", "knife", "drill"),
        (
            "We sharpened the {} yesterday.",
            "A blunt {} rusted.",
            "She borrowed my {} again.",
            "His steel {} broke.",
        ),
    ),
}


def write_texts(folder):
    folder.mkdir()
    for (kind, (words, frames)), opener, ending in zip(
        KINDS.items(), (open, gzip.open), ("md", "txt.gz"), strict=True
    ):
        rows = [frame.format(word) for word in words for frame in frames] * 3
        with opener(folder / f"{kind}.{ending}", "wt", encoding="utf-8") as file:
            file.write("\n\n".join([*rows, f"We like {kind} such as the {', the '.join(words[1:])}."]))
    (folder / "logo.png").write_bytes(b"\x89PNG\0")
    return folder
