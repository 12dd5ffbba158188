"""The illustrated travel map, painted without a window."""

from periple_tools.country.chart import Chart, Leg, Mark, Progress, Spot, Way
from periple_tools.country.painter import Country, paint_country
from periple_tools.country.survey import chart_of, chart_of_journey, progress_of
from periple_tools.country.vista import paint_vista

__all__ = [
    "Chart",
    "Country",
    "Leg",
    "Mark",
    "Progress",
    "Spot",
    "Way",
    "chart_of",
    "chart_of_journey",
    "paint_country",
    "paint_vista",
    "progress_of",
]
