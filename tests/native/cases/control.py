"""Variables, branches, loops, `match` and exceptions."""
# ruff: noqa: RET504, SIM108

from typing import NamedTuple

LIMIT = 3


class BustError(Exception):
    pass


class Cell(NamedTuple):
    column: int
    row: int


def note(trace, value):
    trace.append(value)
    return value


def case_none_then_value(n):
    best = None
    for i in range(n):
        if best is None or i % 4 > best % 4:
            best = i
    return best


def case_none_then_tuple(n):
    best, rank = None, float("-inf")
    for i in range(n):
        if (score := i % 3) > rank:
            best, rank = Cell(i, n), score
    return best.row if best else rank


def case_none_then_list(n):
    found = None
    for i in range(n):
        if found is None:
            found = []
        found.append(i)
    return found


def case_reused_name(n):
    item = n
    total = item + 1
    for item in ("a", "bc"):
        total += len(item)
    for item in [[1], [2, n]]:
        total += sum(item)
    item = Cell(total, 0)
    return item


def case_reused_in_branches(n):
    total = 0
    for i in range(n):
        if i % 2:
            part = [i]
            total += part[0]
        else:
            part = "ab"
            total += len(part)
    return total


def case_int_grows_to_float(n):
    total = 0
    for i in range(n):
        total += i / 2
    return total


def case_tuple_grows(n):
    path = ()
    for i in range(n):
        path += (i,)
    return path


def case_list_rebound_in_loop(n):
    frontier, seen = [0], []
    while frontier and len(seen) < 20:
        following = []
        for i in frontier:
            seen = [*seen, i]
            if i < n:
                following += [i + 1, i + 2]
        frontier = following
    return seen


def case_empty_list_rebound(n):
    best = []
    for i in range(n):
        if i % 3 == 0:
            best = []
        elif i % 3 == 1:
            best = [i]
        else:
            best.append(i)
    return best


def case_rotation(n):
    first, second, third = 0, None, 1.5
    for _ in range(n):
        first, second, third = second, third, first
    return first, second, third


def case_read_before_append(n):
    runs = []
    for i in range(n):
        if runs and len(runs[-1]) < 3:
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs


def case_counting(n):
    counts = {}
    for i in range(n):
        if i % 3 in counts:
            counts[i % 3] += 1
        else:
            counts[i % 3] = 1
    return counts


def case_grouping(n):
    groups = {}
    for i in range(n):
        if i % 3 not in groups:
            groups[i % 3] = []
        groups[i % 3].append(Cell(i, i))
    return groups


def case_flood_fill(n):
    seen, stack = set(), [(0, 0)]
    while stack:
        x, y = point = stack.pop()
        if point in seen or not (0 <= x < n and 0 <= y < 3):
            continue
        seen.add(point)
        stack.extend((x + dx, y + dy) for dx, dy in ((0, 1), (1, 0), (-1, 0), (0, -1)))
    return seen


def case_loop_else(n):
    trace = []
    for i in range(4):
        for j in range(3):
            if j == i:
                continue
            if i + j == n:
                break
            trace.append(j)
        else:
            trace.append(-1)
            continue
        break
    else:
        trace.append(-2)
    while n > 0:
        n -= 2
        if n == 1:
            break
    else:
        trace.append(-3)
    return trace, i, j, n


def case_list_changes_under_its_loop(n):
    items = list(range(n))
    for item in items:
        if item % 2:
            items.remove(item)
        elif 0 <= item < 3:
            items.append(-2)
    return items


def case_loop_variable_assigned(n):
    trace = []
    for i in range(n):
        i *= 2
        n = 0
        trace.append(i)
    return trace


def case_evaluation_order(n):
    trace, items, table = [], [0, 0, 0], {}
    items[note(trace, 1)] = note(trace, 2)
    items[note(trace, 0)] += note(trace, 3)
    table[note(trace, 4)] = items[note(trace, 2)] = note(trace, 5)
    pairs = {note(trace, 6): note(trace, 7)}
    chain = note(trace, n) < note(trace, 2) < note(trace, 9)
    cell = Cell(row=note(trace, 10), column=note(trace, 11))
    found = note(trace, n) in (note(trace, 1), note(trace, 2))
    return trace, items, table, pairs, chain, cell, found


def case_sort_keys_are_asked_once_in_order(n):
    trace = []
    return sorted(range(n), key=lambda i: note(trace, i) % 3, reverse=True), trace


def case_match_values(n):
    match n:
        case 0:
            return "zero"
        case 1 | 2:
            return "few"
        case -1:
            return "minus"
        case other if other > LIMIT:
            return "many"
    return None


def case_match_tuples(n):
    match n % 3, n > 2:
        case 0, True:
            return 1
        case (1, flag):
            return 2 + flag
        case _, False:
            return 4
        case _:
            return 5


def case_match_lists(n):
    match list(range(n)):
        case []:
            return [-1]
        case [only]:
            return [only]
        case [0, 1 as second]:
            return [second]
        case [first, *middle, last]:
            return [last, *middle, first]


def case_match_optional(n):
    match Cell(n, 1) if n else None:
        case None:
            return 0
        case Cell(1, row):
            return row
        case Cell(column=2 | 3 as column):
            return column
        case (int(column), _):
            return -column


def case_match_strings(n):
    match ("draw", "play", "pass")[n % 3], n:
        case "draw", count:
            return count
        case (("play" | "skip"), _):
            return 9


def case_match_range(n):
    match range(n):
        case [first, second]:
            return first + second
        case _:
            return -1


def case_except_by_class(n):
    try:
        return [1, 2, 3][n] // n + {1: 1, -1: 2}[n]
    except ZeroDivisionError:
        return -1
    except LookupError:
        return -2


def case_except_sees_assignments(n):
    step, items = 0, []
    try:
        step = 1
        items.append(6 // n)
        step = "abc".count("z") + 2
        items.append(items[n])
        step = 3
    except (IndexError, ZeroDivisionError):
        items.append(-step)
    else:
        items.append(1 // (n + 1))
    return step, items


def bust(n):
    if n > 2:
        raise BustError(f"{n} is too many")
    assert n >= 0, "negative"
    return n


def case_own_exception(n):
    total = 0
    for i in range(n - 2, n + 2):
        try:
            total += bust(i)
        except BustError:
            break
        except AssertionError:
            continue
    return total


def case_raise_again(n):
    trace = []
    try:
        try:
            bust(n)
        except BustError:
            try:
                bust(-1)
            except AssertionError:
                trace.append(1)
            raise
        except AssertionError as error:
            raise ValueError("bad") from error
    except BustError:
        trace.append(2)
    return trace


def case_raise_the_caught_error(n):
    try:
        return bust(n)
    except BustError as error:
        raise error


def case_arguments_of_errors_are_evaluated(n):
    trace = []
    try:
        assert n > 0, note(trace, 1)
        raise BustError(note(trace, 2), 6 // (n - 1))
    except (BustError, AssertionError):
        return trace


def case_attribute_of_none(n):
    cell = Cell(n, n) if n > 1 else None
    try:
        return cell.row
    except AttributeError:
        return -1


def case_walrus_loop(n):
    items, total = list(range(n)), 0
    while items and (last := items.pop()) > 1:
        total += last
    return total


def case_annotated_without_value(n):
    result: int | None
    if n > 1:
        result = n
    else:
        result = None
    return result


def case_a_pattern_that_fails_binds_nothing(n):
    first = -1
    match n, n % 2:
        case first, 0 if n > 2:
            pass
        case (first, 7) | (7, first):
            pass
    return first
