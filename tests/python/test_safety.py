"""Lifetimes, threads, and the declarations that ctypes takes on trust."""

import ctypes
import gc
import re
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
from support import SAMPLES, SOURCE, Case, rocks

import walkbake as wb
from walkbake import _capi as capi


class Lifetimes(Case):
    def test_what_is_left_keeps_working(self):
        solid = np.zeros((64, 64))
        level = wb.Map(solid)
        hero, crowd = level.body((4, 4), cell=4), level.crowd()
        mover, field, path = hero.mover((10, 10)), hero.field((50, 10)), hero.path((10, 10), (50, 10))
        crowd.go_to(crowd.add(hero, (10, 30)), (50, 30))
        hero.path((10, 10), (10, 50))
        solid[:] = 1
        del level, hero, solid
        gc.collect()
        crowd.step()
        self.assertEqual(path.waypoints, [(10, 10), (50, 10)])
        self.assertEqual((mover.move(5, 0).position, field.flow((10, 10)).distance), ((15, 10), 10))
        self.assertEqual(crowd.positions.tolist(), [[14, 30]])

    def test_all_is_freed_without_the_cycle_collector(self):
        def use():
            player = wb.play(SAMPLES / "crypt/crypt.level.json", record=True)
            body = player.body
            made = [body.path("spawn", "spawn"), body.field("spawn"), body.mover("spawn"), player.map.crowd()]
            player.move(1, 0)
            return [weakref.ref(each._handle) for each in (player, body, *made[1:])]

        def count_and_free(handle, free=capi.Map.free):
            freed.append(handle.value)
            free(handle)

        freed = []
        gc.collect()
        gc.disable()
        self.addCleanup(gc.enable)
        with mock.patch.object(capi.Map, "free", count_and_free):
            self.assertEqual([handle() for handle in use()], [None] * 5)
            self.assertEqual(len(freed), 1)


class Threads(Case):
    def test_searches_moves_and_edits_at_once(self):
        """A wall comes and goes, so each answer must be one of two."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-5)
        level = wb.Map(np.zeros((200, 200)))
        hero = level.body((4, 4), cell=2)
        mover, field = hero.mover((11, 11)), hero.field((191, 101))
        ends = (11, 101), (191, 101)
        costs = [hero.path(*ends).cost]
        level.fill((6, 150), (100, 100))
        costs.append(hero.path(*ends).cost)

        def edit():
            level.carve((6, 150), (100, 100))
            level.fill((6, 150), (100, 100))
            return costs[0]

        jobs = [edit, lambda: hero.path(*ends).cost, lambda: hero.costs(*ends)[0], lambda: field.flow(ends[0]).distance]
        jobs += [lambda: mover.move(0.25, 0) and costs[0], lambda: level.body((4, 4), cell=2).path(*ends).cost]
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda job: round(job(), 6), jobs * 100))
        self.assertLessEqual(set(answers), {round(cost, 6) for cost in costs})
        self.assertEqual(mover.position, (36, 11))

    def test_a_search_releases_the_gil(self):
        """With no forced switches, the other thread can run only while a call has let go."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        hero = wb.Map(rocks(1, 600, 600, 300)).body((2, 2), cell=1)
        ends = hero.nearest_free((0, 0)), hero.nearest_free((600, 600))
        for call in (lambda: hero.path(*ends), lambda: hero.costs(*ends), lambda: hero.field(ends)):
            go, ran = threading.Event(), []
            other = threading.Thread(target=lambda: ran.append(go.wait()))
            sys.setswitchinterval(1000)
            other.start()
            go.set()
            for _ in range(100_000):
                if not ran:
                    call()
            self.assertTrue(ran)
            other.join()


class Declarations(Case):
    def test_they_are_those_of_the_header(self):
        header = re.sub(r"/\*.*?\*/", "", (SOURCE / "lib/include/walkbake.h").read_text(), flags=re.S)
        plain = {"int32_t": ctypes.c_int32, "uint32_t": ctypes.c_uint32, "size_t": ctypes.c_size_t}
        plain |= {"double": ctypes.c_double, "bool": ctypes.c_bool}
        plain |= {f"walkbake_{name}": ctypes.c_int32 for name in ("outcome", "progress")}

        def is_written(kind, written):
            name, stars = re.fullmatch(r"(?:const )?(\w+)(\**)", written).groups()
            if not stars:
                return kind is plain[name] if name in plain else kind.__name__ == name
            if kind in (ctypes.c_void_p, ctypes.c_char_p):
                return stars == "*"
            if issubclass(kind, capi.Handle):
                return (kind.__name__, stars) == (name, "*")
            return is_written(kind._type_, written[:-1])

        functions = {name: each for name, each in vars(capi).items() if getattr(each, "errcheck", None)}
        self.assertGreater(len(functions), 70)
        for name, function in functions.items():
            parameters = re.search(rf"walkbake_{name}\((.*?)\)", header, re.S)[1].split(",")
            self.assertEqual(len(function.argtypes), len(parameters), name)
            for kind, parameter in zip(function.argtypes, parameters):
                self.assertTrue(is_written(kind, parameter.strip().rpartition(" ")[0]), f"{name}: {parameter}")

        structs = [each for each in vars(capi).values() if "_fields_" in getattr(each, "__dict__", ())]
        self.assertGreater(len(structs), 8)
        for struct in structs:
            body = re.search(rf"struct {struct.__name__} {{(.*?)}}", header, re.S)[1]
            members = re.findall(r"((?:const )?\w+\**) ([\w, ]+);", body)
            members = [(name, written) for written, names in members for name in names.split(", ")]
            self.assertEqual([name for name, _ in struct._fields_], [name for name, _ in members])
            for (name, kind), (_, written) in zip(struct._fields_, members):
                self.assertTrue(is_written(kind, written), f"{struct.__name__}.{name}")
