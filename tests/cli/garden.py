"""A small attached game for tests of pictures, and for those in docs/drawing-your-game.md.

Its arguments are any of rate=N, draw, pixels, typo, unsized, bug and nan.
"""
import base64
import json
import math
import sys

flags = dict((word + "=").split("=")[:2] for word in sys.argv[1:])
ROAD = [[0, 2], [6, 2], [6, 7], [12, 7], [12, 3], [16, 3]]
KINDS = [("rat", 9), ("rat", 9), ("ogre", 40), ("bat", 5)]
TOWER = ["#.##.#", "######", ".####.", ".#oo#.", ".#oo#.", "######"]
INKS = {".": b"\0\0\0\0", "#": b"\xc8\xcc\xd8\xff", "o": b"\x40\x38\x50\xff"}


def on_road(distance):
    for (x, y), (to_x, to_y) in zip(ROAD, ROAD[1:]):
        length = abs(to_x - x) + abs(to_y - y)
        if distance <= length:
            return {"x": x + (to_x - x) * distance / length, "y": y + (to_y - y) * distance / length}
        distance -= length
    return {"x": 16, "y": 3}


def state(world):
    tick = world["tick"]
    creeps = []
    for number in range(tick // 30 + 1):
        kind, most = KINDS[number % 4]
        age = tick - 30 * number
        hurt = 1 if "bug" in flags and number == 1 and tick >= 100 else 0
        creeps.append({"id": number, "kind": kind, "hp": most - most * age // 330 - hurt, "max_hp": most,
                       **on_road(age / 14)})
    hero = {"x": 9 + 1.5 * math.cos(tick / 50), "y": 3 + math.sin(tick / 50), "angle": tick / 50 + 1.5, "hp": 30}
    if "nan" in flags and tick >= 100:
        hero["x"] = math.nan
    return {"gold": 100 + tick // 10 - 30 * len(world["towers"]), "lives": 20, "wave": 1 + tick // 120,
            "hero": hero, "creeps": creeps, "towers": world["towers"]}


def draw(now):
    if "pixels" in flags:
        orange = base64.b64encode(bytes([255, 128, 0, 255] * 144)).decode()
        return {"pixels": {"rgba": orange, "width": 16, "height": 9}}
    shapes = [{"type": "line", "points": ROAD, "line_width": 1.1, "color": "#c9a66b"},
              {"type": "polygon", "points": [[0.6, 6], [2, 5.6], [2.4, 7], [4, 7.4], [3.6, 8.5], [0.8, 8.4]],
               "color": "#4a90d9"}]
    for tower in now["towers"]:
        shapes.append({"type": "circle", "x": tower["x"], "y": tower["y"], "radius": tower["radius"],
                       "color": "#ffffff20"})
        shapes.append({"type": "sprite", "image": "tower", "x": tower["x"] - 0.5, "y": tower["y"] - 0.5,
                       "w": 1, "h": 1})
    for creep in now["creeps"]:
        shapes.append({"type": "circle", "x": creep["x"], "y": creep["y"], "color": "#8a2f2f",
                       "r" if "typo" in flags else "radius": 0.2 + creep["max_hp"] / 160})
    hero = now["hero"]
    shapes.append({"type": "rect", "x": hero["x"] - 0.4, "y": hero["y"] - 0.25, "w": 0.8, "h": 0.5,
                   "angle": hero["angle"], "color": "#fd4"})
    shapes.append({"type": "text", "x": 15.7, "y": 0.3, "size": 0.5, "align": "right", "text": f"Gold {now['gold']}",
                   "color": "#fff", "fixed": True})
    tower = base64.b64encode(b"".join(INKS[dot] for row in TOWER for dot in row)).decode()
    return {"background": "#3f7d46", "images": {"tower": {"rgba": tower, "width": 6, "height": 6}}, "shapes": shapes}


world = {}
for line in sys.stdin:
    request = json.loads(line)
    op, answer = request["op"], {}
    if op == "describe":
        can = ["draw"] * bool({"draw", "pixels", "typo"} & set(flags))
        answer = {"protocol": 1, "name": "garden", "rules": "garden-1", "tick_rate": int(flags.get("rate", 30)),
                  "can": can}
        if "unsized" not in flags:
            answer["size"] = [16, 9]
    elif op == "create":
        world = {"tick": 0, "towers": []}
    elif op == "apply":
        _, kind, x, y = request["do"].split()
        if state(world)["gold"] < 30:
            answer = {"refused": "too little gold"}
        else:
            world["towers"].append({"id": f"t{len(world['towers'])}", "kind": kind, "x": float(x), "y": float(y),
                                    "radius": 1.8})
    elif op == "step":
        ticks = min(request["ticks"], 300 - world["tick"])
        world["tick"] += ticks
        answer = {"ticks": ticks, "outcome": "won" if world["tick"] == 300 else "running"}
    elif op == "state":
        answer = {"state": state(world)}
    elif op == "draw":
        answer = draw(state(world))
    print(json.dumps({"id": request["id"], **answer}), flush=True)
