"""Cards and textures."""

from kivy.graphics import Color, RoundedRectangle, SmoothRoundedRectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget
from PIL import Image

from periple_app.kit import theme
from periple_app.kit.theme import Rgba, dp


def draw_card(
    widget: Widget, fill: Rgba, edge: Rgba, radius: float = theme.RADIUS, shadow: bool = False
) -> None:
    """Draw a rounded card behind `widget`."""
    x, y, width, height = *widget.pos, *widget.size
    corner, line = min(dp(radius), width / 2, height / 2), max(1, dp(1))
    shape = SmoothRoundedRectangle if corner and fill[3] == 1 else RoundedRectangle
    widget.canvas.before.clear()
    if not fill[3] or min(width, height) <= 2 * line:
        return
    with widget.canvas.before:
        if shadow:
            Color(*theme.faded(theme.LEATHER, 0.16))
            RoundedRectangle(pos=(x, y - dp(2)), size=(width, height), radius=[corner])
        if edge[3] and fill[3] == 1:
            Color(*edge)
            shape(pos=(x, y), size=(width, height), radius=[corner])
            x, y, width, height = x + line, y + line, width - 2 * line, height - 2 * line
            corner = max(0, corner - line)
        Color(*fill)
        shape(pos=(x, y), size=(width, height), radius=[corner])


def texture_of(image: Image.Image, smooth: bool = True) -> Texture:
    """A texture that fills itself again after a lost GL context, as when Android resumes."""
    pixels = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).convert("RGBA").tobytes()

    # Kivy holds a bound method weakly, but a plain function for as long as the texture lives.
    def refill(texture: Texture) -> None:
        texture.blit_buffer(pixels, colorfmt="rgba", bufferfmt="ubyte")

    texture = Texture.create(size=image.size, colorfmt="rgba")
    texture.mag_filter = texture.min_filter = "linear" if smooth else "nearest"
    texture.add_reload_observer(refill)
    refill(texture)
    return texture
