"""The illustrated travel map, painted without a window."""

from periple_tools.country.chart import Chart, Leg, Mark, Progress, Spot, Way
from periple_tools.country.painter import Country, paint_country
from periple_tools.country.vista import paint_vista

__all__ = [
    "Chart",
    "Country",
    "Leg",
    "Mark",
    "Progress",
    "Spot",
    "Way",
    "paint_country",
    "paint_vista",
]
