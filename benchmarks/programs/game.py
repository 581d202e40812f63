"""The game of game.hpp as a process with a small state. Given CREEPS and TICKS, it only runs its own loop."""
import json
import sys
from dataclasses import dataclass
from typing import Any

FIELD_SIDE = 40
RANGE_SQUARED = 16


@dataclass
class Creep:
    x: float
    y: float
    speed: float
    hp: int


class Game:
    def __init__(self, creeps: int) -> None:
        self.random = 1
        self.gold = 0
        self.creeps = [self.new_creep() for _ in range(creeps)]
        self.towers = [(FIELD_SIDE * self.draw(), FIELD_SIDE * self.draw()) for _ in range(creeps // 10)]

    def draw(self) -> float:
        self.random = self.random * 16807 % 2147483647
        return self.random / 2147483647

    def new_creep(self) -> Creep:
        return Creep(0, FIELD_SIDE * self.draw(), 0.02 + 0.03 * self.draw(), 200)

    def step(self) -> None:
        for i, creep in enumerate(self.creeps):
            creep.x += creep.speed
            if creep.x > FIELD_SIDE:
                self.creeps[i] = self.new_creep()
        for x, y in self.towers:
            target = -1
            nearest: float = RANGE_SQUARED
            for i, creep in enumerate(self.creeps):
                distance = (creep.x - x) * (creep.x - x) + (creep.y - y) * (creep.y - y)
                if distance < nearest:
                    nearest, target = distance, i
            if target >= 0:
                self.creeps[target].hp -= 1
                if self.creeps[target].hp == 0:
                    self.creeps[target] = self.new_creep()
                    self.gold += 1

    def run(self, ticks: int) -> None:
        for _ in range(ticks):
            self.step()


def serve() -> None:
    game = Game(0)
    for line in sys.stdin:
        request = json.loads(line)
        answer: dict[str, Any] = {"id": request["id"]}
        if request["op"] == "describe":
            answer.update(protocol=1, name="plain", rules="plain-1")
        elif request["op"] == "create":
            game = Game(int(request["seed"]))
        elif request["op"] == "apply":
            game.gold += 1
        elif request["op"] == "step":
            game.run(request["ticks"])
            answer.update(ticks=request["ticks"], outcome="running")
        else:
            answer["state"] = {"gold": game.gold, "random": game.random, "hp": sum(one.hp for one in game.creeps)}
        print(json.dumps(answer), flush=True)


if len(sys.argv) == 3:
    Game(int(sys.argv[1])).run(int(sys.argv[2]))
else:
    serve()
