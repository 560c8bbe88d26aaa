"""One whole `akin index` process, measured."""

from timed import run_timed


def run_index(args, path, complete):
    """Its reply, seconds, processor seconds and peak megabytes. `complete` judges the reply."""
    command = [args.akin, "index", path, "--library", f"{path}-library", "--json"]
    run = run_timed([*command, "--model", args.model])
    if not complete(run.reply):
        raise SystemExit(f"akin did not index all of {path}: {run.output.decode()}")
    return run.reply, run.seconds, run.processor, run.megabytes
