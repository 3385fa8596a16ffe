"""The landscape as a curve over one coefficient, with the tangent at the present point."""

from engine.core import Floats, Note, Progress, printed
from engine.views.cloud import Cloud
from engine.views.landscape import Ground, Survey
from engine.views.section import Cut, CutView, Section, box_for, section
from gui.look.language import say, tr
from gui.plots.forms import Form, name_axis
from gui.plots.lettering import Banner
from gui.plots.plot import Plot, draw


class CurveForm(Form[Section]):
    title = Note("Curve")
    dimensions = 1

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        theme = plot.theme
        self.seen: CutView | None = None
        self.slope = ""
        self._through: tuple[Floats | None, Floats | None] = (None, None)
        self.faint = plot.curve(plot.pen(theme.faded(theme.dots, 0.35), 0.5), depth=-12)
        self.yours = plot.curve(plot.pen(theme.faded(theme.hand, 0.6), 0.6), depth=-11)
        self.bold = plot.curve(plot.pen(theme.faded(theme.dots, 0.6), 1.5), depth=-10)
        self.tangent = plot.curve(plot.pen(theme.ink, 0.7), depth=15)
        self.words = plot.add(Banner(plot, self._caption, 14), depth=40)

    def make(self, survey: Survey, progress: Progress) -> Section:
        return section(survey, progress)

    def show(self, made: Section | None) -> None:
        self.made, self.seen = made, None
        for item in (self.faint, self.yours, self.bold, self.tangent, self.words):
            item.hide()
        if made:
            title = tr("w: {name}", name=say(made.coordinates.title(made.index)))
            name_axis(self.plot.x_axis, made.coordinates, made.index, title)
            self.plot.y_axis.describe(tr("loss J(w)"))

    def ground(self, present: Floats | None, yours: Floats | None) -> Ground:
        made, plot, seen = self.made, self.plot, self.seen
        assert made
        same = present is self._through[0] and yours is self._through[1]
        if seen and same and (seen.box, seen.sheet) == (plot.visible_box, self.words.sheet):
            return seen
        self._through = present, yours
        of_run, of_hand = (None if theta is None else made.through(theta) for theta in (present, yours))
        # A run that has left the plot has no cut, and the user's line must not stand in for it.
        chosen = of_hand if present is None else of_run
        cut = chosen or made.best
        plot.frame(box_for([cut, of_hand] if of_hand else [cut], self.words.band / self.words.sheet.height))
        self.seen = CutView(cut, plot.visible_box, self.words.sheet)
        is_bold = bool(chosen) or not self._has_others or present is None
        self._draw(self.bold, cut if is_bold else None)
        self._draw(self.faint, made.best if self._has_others else None)
        self._draw(self.yours, of_hand if self._has_others else None)
        draw(self.tangent, self.seen.tangent() if chosen and chosen.has_slope else None)
        self.slope = self._written(chosen) if chosen and chosen.has_slope else ""
        self.words.show()
        self.words.renew()
        return self.seen

    def place(self, ground: Ground, theta: Floats) -> Cloud:
        """At its own loss, and so on its own cut."""
        assert self.made
        return self.made.point(theta).near(self.plot.visible_box, 200)

    def remarks(self) -> list[str]:
        assert self.made
        cuts = tr("Bold: others as they are now, with the runs' dots set on it. Faint: others at their best.")
        return [cuts] * self._has_others + [tr("Mapped from a sample of the rows.")] * self.made.sampled

    @property
    def _has_others(self) -> bool:
        return self.made is not None and len(self.made.coordinates.problem.model.names) > 1

    def _draw(self, item: object, cut: Cut | None) -> None:
        draw(item, cut.drawn(self.plot.visible_box) if cut else None)

    def _written(self, cut: Cut) -> str:
        d, made = "∂" if self._has_others else "d", cut.section
        w = "log₁₀|w|" if made.coordinates.signs[made.index] else "w"
        return f"{d}J/{d}{w} {'≈' if made.sampled else '='} {printed(cut.slope, 4)}"

    def _caption(self) -> str:
        named, sheet = tr("tangent: {slope}", slope=self.slope), self.words.sheet
        return named if self.slope and sheet.length(named) < sheet.width else self.slope
