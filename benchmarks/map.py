"""How long a frame takes while a map is dragged: a painted 100 x 100 map, against the demo's, in one run.

    .venv/bin/python benchmarks/map.py

It needs Chromium.
"""

import shutil
from random import Random
from statistics import median

import harness
import msgspec

SIDE = 100
FRAMES = 90
DRAG = """async (frames) => {
  const board = document.getElementById("hexes"), times = [];
  const point = (type, x) => board.dispatchEvent(new PointerEvent(type, {bubbles: true, clientX: x, clientY: 400}));
  point("pointerdown", 500);
  for (let frame = 0, last = performance.now(); frame < frames; frame++) {
    point("pointermove", 500 + 120 * Math.sin(frame / 6));
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - last);
    last = performance.now();
  }
  point("pointerup", 500);
  return times;
}"""


def painted() -> dict[str, object]:
    """Paint a map with patches of every terrain, and a road and a river every ten rows."""
    from rulesets.core.hex_map import TERRAIN_LETTERS, HexMap

    random = Random(1)
    patches = [random.choice(list(TERRAIN_LETTERS)) for _patch in range(SIDE * SIDE)]
    terrain = "".join(patches[row // 3 * SIDE + column // 4] for row in range(SIDE) for column in range(SIDE))
    roads, rivers = (
        "".join((sign if row % 10 == at else ".") * SIDE for row in range(SIDE)) for sign, at in (("2", 3), ("r", 7))
    )
    return dict(msgspec.to_builtins(HexMap(SIDE, SIDE, 20, terrain, roads, rivers)))


def main() -> int:
    from playwright.sync_api import sync_playwright

    from campaigns.models import User
    from theater import demo
    from theater.models import Map

    user = User.objects.create_user("gm")
    small, large = (Map.objects.get(campaign=demo.create(user).campaign) for _each in range(2))
    Map.objects.filter(pk=large.pk).update(painted=painted())
    addresses = [each.get_absolute_url() for each in (small, large, large, large)]
    session = harness.session_of(user)
    with harness.server() as port, sync_playwright() as playwright:
        context = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        ).new_context(viewport={"width": 1366, "height": 768})
        context.add_cookies([{"name": "banneret_session", "value": session, "url": f"http://127.0.0.1:{port}"}])
        page = context.new_page()
        floor = 0.0
        for address, steps in zip(addresses, (1, 5, 3, 1), strict=True):
            page.goto(f"http://127.0.0.1:{port}{address}")
            for factor in ("0", *["0.7"] * steps):
                page.click(f'[data-zoom="{factor}"]')
            frame = median(page.evaluate(DRAG, FRAMES))
            floor = floor or frame
            columns = float(str(page.get_attribute("#hexes", "viewBox")).split()[2]) / 52
            print(f"{columns:3.0f} columns in view: {frame:5.1f} ms a frame, {frame / floor:.1f} times the demo's")
    return 0


if __name__ == "__main__":
    harness.run(main)
