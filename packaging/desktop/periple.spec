# PyInstaller's recipe for `python3 launch.py bundle`, which writes dist/periple/.
import importlib.util
import os
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

os.environ["KIVY_NO_ARGS"] = os.environ["KIVY_NO_CONFIG"] = os.environ["KIVY_NO_FILELOG"] = "1"

ROOT = Path(SPECPATH).parents[1]
SOURCES = [ROOT / name for name in ("cext", "framework", "plugins", "mods")]

# Commands, plugins and mods are imported by name, which no analysis can see. Listing files,
# unlike importing them, opens no window.
modules = ["font_source_serif_pro"]
data = copy_metadata("periple") + collect_data_files("font_source_serif_pro")
for source in SOURCES:
    for file in source.glob("periple*/**/*"):
        inner = file.relative_to(source)
        if "." in inner.parts[0] or "__pycache__" in inner.parts or not file.is_file():
            continue
        if file.suffix == ".py" and file.stem != "fixtures":
            modules.append(".".join(inner.with_suffix("").parts).removesuffix(".__init__"))
        elif file.suffix in (".toml", ".po", ".png", ".template", ".css", ".html"):
            data.append((str(file), str(inner.parent)))

kivy_providers = ["window.window_sdl2", "text.text_sdl2", "image.img_sdl2", "image.img_pil"]
kivy_providers += ["audio.audio_sdl2", "clipboard.clipboard_sdl2", "clipboard.clipboard_dummy"]
libraries = []
for name in ("sdl2", "glew", "angle"):
    # On Windows, Kivy's libraries come in packages of their own.
    if importlib.util.find_spec("kivy_deps") and importlib.util.find_spec(f"kivy_deps.{name}"):
        libraries += [Tree(folder) for folder in importlib.import_module(f"kivy_deps.{name}").dep_bins]

analysis = Analysis(
    [str(ROOT / "framework/periple_cli/__main__.py")],
    pathex=list(map(str, SOURCES)),
    datas=data,
    hiddenimports=[*modules, *(f"kivy.core.{name}" for name in kivy_providers)],
    excludes=["tkinter", "pytest", "mypy", "numba", "pygame", "pymunk", "pyb2d3", "tcod", "arcade"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="periple")
COLLECT(program, analysis.binaries, analysis.datas, *libraries, name="periple")
