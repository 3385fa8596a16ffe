"""The landscape as a curve over one coefficient, with the tangent at the present point."""

from engine.core import Floats, Note, Progress, printed
from engine.running.history import History
from engine.solvers.base import Step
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
        self.captions: list[str] = []
        """What stands over the plot, in ever shorter forms."""
        self._posed: object = None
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
        player = self.plot.player
        walks = {one: steps for one in player.histories.values() if (steps := one.until(player.cursor))}
        pose = [steps[-1] for steps in walks.values()], player.shown, None if yours is None else [*yours]
        view = self.plot.visible_box, self.words.sheet
        if not self.seen or (pose, view) != (self._posed, (self.seen.box, self.seen.sheet)):
            self._posed = pose
            self.seen, chosen = self._draw_cuts(walks, yours)
            self._draw_tangent(self.seen, chosen, present)
        return self.seen

    def _draw_cuts(
        self, walks: dict[History, list[Step]], yours: Floats | None
    ) -> tuple[CutView, Cut | None]:
        """Also gives the highlighted run's cut or, before that run has begun, the user's."""
        made, plot, shown = self.made, self.plot, self.plot.player.shown
        assert made
        of_hand = None if yours is None else made.through(yours)
        chosen = made.of_run(walks[shown]) if shown in walks else of_hand
        cut, covered = chosen or made.best, self.words.band / self.words.sheet.height
        plot.frame(box_for([cut, *made.worth_framing(walks.values()), *filter(None, [of_hand])], covered))
        self._draw(self.bold, cut if chosen or not made.has_others or shown not in walks else None)
        self._draw(self.faint, made.best if made.has_others else None)
        self._draw(self.yours, of_hand if made.has_others else None)
        return CutView(cut, plot.visible_box, self.words.sheet), chosen

    def _draw_tangent(self, seen: CutView, cut: Cut | None, present: Floats | None) -> None:
        has_left = present is not None and not (cut and cut.w == cut.section.along(present)[0])
        touched = cut if cut and cut.has_slope and not has_left else None
        draw(self.tangent, seen.tangent() if touched else None)
        self.captions = self._written(touched) if touched else [tr("The run has left the plot")] * has_left
        self.words.show()
        self.words.renew()

    def place(self, ground: Ground, theta: Floats) -> Cloud:
        """At its own loss, and so on its own cut."""
        assert self.made
        return self.made.point(theta).near(self.plot.visible_box, 200)

    def remarks(self) -> list[str]:
        assert self.made
        cuts = tr(
            "Each run's dots lie on its own curve, with the other coefficients as they are now. Faint: at their best."
        )
        return [cuts] * self.made.has_others + [tr("Mapped from a sample of the rows.")] * self.made.sampled

    def _draw(self, item: object, cut: Cut | None) -> None:
        draw(item, cut.drawn(self.plot.visible_box) if cut else None)

    def _written(self, cut: Cut) -> list[str]:
        made, value = cut.section, printed(cut.slope, 4)
        d, w = "∂" if made.has_others else "d", "log₁₀|w|" if made.coordinates.signs[made.index] else "w"
        slope = f"{d}J/{d}{w} {'≈' if made.sampled else '='} {value}"
        return [tr("tangent: {slope}", slope=slope), slope, value]

    def _caption(self) -> str:
        sheet = self.words.sheet
        return next((text for text in self.captions if sheet.length(text) < sheet.width), "")
