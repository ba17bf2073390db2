"""The training loop, which can stop at any step and go on to the same weights."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from penmark.errors import PenmarkError
from penmark.hardware import DEVICE
from penmark.jobs.context import batches
from penmark.jobs.folders import write_whole
from penmark.verification.cross_encoder.network import CrossEncoder, TokenPair
from penmark.verification.cross_encoder.recipe import Recipe

CHECKPOINT = "checkpoint.safetensors"
CHECKPOINT_SECONDS = 120.0
_WARM_UP_SHARE = 0.1
# A batch is worked through in parts, to bound the memory. Their gradients add up to the batch's.
_PAIRS_AT_ONCE = 8


def fit(
    network: CrossEncoder,
    tokens_of: Callable[[int], TokenPair],
    same: Sequence[bool],
    recipe: Recipe,
    checkpoint: Path,
    key: str,
    on_step: Callable[[int, int, float], None],
) -> None:
    """`key` names the data and the recipe. `on_step` gets the steps done, the steps in all, and the loss."""
    chance = random.Random(f"{recipe.seed} {recipe.repeat}")
    orders = [chance.sample(range(len(same)), len(same)) for _ in range(recipe.epochs)]
    steps = [batch for order in orders for batch in batches(order, recipe.batch)]
    first_seed, weights = chance.getrandbits(48), network.trained_weights()
    optimizer = torch.optim.AdamW(weights.values(), recipe.learning_rate, fused=True)
    with torch.random.fork_rng():
        torch.manual_seed(first_seed)
        network.head.reset_parameters()
        done, saved_at = _restore(checkpoint, key, network, optimizer), time.monotonic()
        network.train()
        for step, batch in enumerate(steps[done:], done + 1):
            torch.manual_seed(first_seed + step)  # so that dropout after a resume is as it would have been
            rising, falling = step / (_WARM_UP_SHARE * len(steps)), 1 - (step - 1) / len(steps)
            optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(rising, falling / (1 - _WARM_UP_SHARE), 1)
            loss = 0.0
            for part in batches(batch, _PAIRS_AT_ONCE):
                truth = torch.tensor([int(same[at]) for at in part], device=DEVICE)
                share = torch.nn.functional.cross_entropy(network(list(map(tokens_of, part))), truth)
                (share := share * len(part) / len(batch)).backward()
                loss += share.item()
            if not torch.nn.utils.clip_grad_norm_(weights.values(), 1.0).isfinite():
                raise PenmarkError(f"Training diverged at step {step}. Try a lower --learning-rate.")
            optimizer.step()
            optimizer.zero_grad()
            if step == len(steps) or time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                _save(checkpoint, {"key": key, "step": str(step)}, network, optimizer)
                saved_at = time.monotonic()
            on_step(step, len(steps), loss)
    network.eval()


def _save(path: Path, notes: dict[str, str], network: CrossEncoder, optimizer: torch.optim.Optimizer) -> None:
    tensors = {f"weights/{name}": weights.detach() for name, weights in network.trained_weights().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{number}/{name}": values for name, values in state.items()}
    write_whole(path, save(tensors, notes))


def _restore(path: Path, key: str, network: CrossEncoder, optimizer: torch.optim.Optimizer) -> int:
    """The number of steps that an earlier run had done."""
    if not path.exists():
        return 0
    parts: dict[str, dict[str, torch.Tensor]] = {}
    try:
        with safe_open(path, "pt") as stored:
            notes = stored.metadata() or {}
            if notes.get("key") != key:
                raise PenmarkError(
                    f"{path.parent} holds an unfinished training on other documents or with other options. "
                    "Repeat that command to finish it, delete the folder, or choose another name."
                )
            for name in stored.keys():  # noqa: SIM118 (not a dictionary)
                owner, own_name = name.split("/")
                parts.setdefault(owner, {})[own_name] = stored.get_tensor(name).clone()
    except SafetensorError as error:
        raise PenmarkError(f"{path} is damaged. Delete it to train from the start.") from error
    network.load_state_dict(parts.pop("weights"), strict=False)
    state = {int(number): own for number, own in parts.items()}
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return int(notes["step"])
