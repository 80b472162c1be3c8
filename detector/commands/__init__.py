"""The commands that need more than a call of the stages."""

from detector.support.pool import Pool

# What the workers run. They import it as they start, or inherit it if they are forked.
_WORKERS_MODULES = ("detector.evidence.examination",)


def start_pool(jobs: int | None, eager: int = 2) -> Pool:
    """Return a pool of `jobs` workers, or one for each core, of which `eager` start at once."""
    return Pool(jobs, eager, _WORKERS_MODULES)
