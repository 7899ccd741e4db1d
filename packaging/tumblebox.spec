# PyInstaller's recipe for a folder that holds the game, the editor, and content/ for packs.
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

root = Path(SPECPATH).parent
packages = ("engine", "editor", "schemas")
# Games and commands are imported by name, so they must be listed.
modules = [".".join(path.relative_to(root).with_suffix("").parts) for name in packages for path in (root / name).rglob("[a-z]*.py")]
datas = [(str(root / "content"), "engine/content"), (str(root / "examples/cookbook"), "engine/cookbook"), *copy_metadata("tumblebox")]
datas += [(str(path), str(path.parent.relative_to(root))) for name in packages for ending in ("svg", "toml", "json", "png", "ico") for path in (root / name).rglob(f"*.{ending}")]
datas += collect_data_files("font_lato") + collect_data_files("font_fredoka_one")

# tomli is compiled, and keeps its code in a module that no import statement names.
modules += [file.name.split(".")[0] for file in distribution("tomli").files if "__mypyc" in file.name]

found = Analysis(
    [str(root / "engine" / "__main__.py")],
    pathex=[str(root)],
    datas=datas,
    hiddenimports=[*modules, "arcade.gl.backends.opengl.provider", "arcade.gl.backends.opengl.context"],
    module_collection_mode={"engine": "pyz+py"},  # `pack words` finds the phrases in the source.
    excludes=["tkinter", "pytest", "mypy", "hypothesis"],
)
# Arcade's hook turns its VERSION file into a folder, which prints an error at every start.
found.datas = [("arcade/VERSION" if Path(name).parts[-2:] == ("VERSION", "VERSION") else name, *rest) for name, *rest in found.datas]
# Arcade's sample art is most of its size, and none of it is used.
found.datas = [entry for entry in found.datas if Path(entry[0]).parts[:3] != ("arcade", "resources", "assets")]
icon = str(root / "engine/art/program_icon.ico") if sys.platform == "win32" else None
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="tumblebox", icon=icon)
COLLECT(program, found.binaries, found.datas, name="tumblebox")

content = Path(DISTPATH, "tumblebox", "content")
content.mkdir(exist_ok=True)
(content / "README.txt").write_text("Drop packs here: folders, zips or single .toml files.\n")
