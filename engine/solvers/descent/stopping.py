"""Ways to tell, from the loss alone, that a run has nothing more to gain."""

from collections import deque

from engine.solvers.base import Step

FIRST_VERDICT = 40


class Plateau:
    """The loss has stayed in a narrow band throughout the last third of the run.

    A low rate keeps it in any band, so that third must also have gained less than its share.
    """

    def __init__(self, band: float, negligible: float, late: float) -> None:
        self.band, self.negligible = band, negligible
        self.late = late
        """After this step, half the time in twice the band will do: a rate that was held for long is still noisy."""
        self.recent: deque[tuple[int, float]] = deque()
        self.first_loss = 0.0

    def reached(self, step: Step) -> bool:
        if self.recent and step.number < 1.009 * self.recent[-1][0]:
            return False
        if not self.recent:
            self.first_loss = step.loss
        self.recent.append((step.number, step.loss))
        ease = 2 if step.number > self.late else 1
        while self.recent[0][0] < step.number * (3 * ease - 1) // (3 * ease):
            self.recent.popleft()
        losses = [loss for _, loss in self.recent]
        narrow = max(losses) - min(losses) <= ease * self.band * step.loss + self.negligible
        slowing = losses[0] - step.loss <= 0.1 * abs(self.first_loss - step.loss) + self.negligible
        return step.number >= FIRST_VERDICT and narrow and slowing


class Patience:
    """The best loss has barely improved for a number of steps."""

    def __init__(self, steps: int, negligible: float) -> None:
        self.negligible = negligible
        self.recent: deque[float] = deque(maxlen=steps + 1)

    def exhausted(self, step: Step) -> bool:
        self.recent.append(step.loss)
        gain = self.recent[0] - step.loss
        return len(self.recent) == self.recent.maxlen and gain <= 1e-6 * step.loss + self.negligible
