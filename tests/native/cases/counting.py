"""`Counter` and `defaultdict`."""

from collections import Counter, defaultdict


def _ranks(number):
    return [(number + step * step) % 5 for step in range(7)]


def case_a_counter_counts_in_order_of_arrival(number):
    counts = Counter(rank for rank in _ranks(number))
    return list(counts.items()), counts[9], len(counts), counts.total(), max(counts.values()), 9 in counts


def case_the_most_common_keep_their_order_in_a_tie(number):
    counts = Counter(_ranks(number))
    return counts.most_common(), counts.most_common(number), counts.most_common(1)[0][0]


def case_an_empty_counter_takes_its_keys_from_use(number):
    counts = Counter()
    for letter in "abracadabra":
        counts[letter] += number
    del counts["z"], counts["c"]
    counts.update("cab")
    counts.subtract({"a": 2})
    return counts, sorted(counts.values()), list(counts.elements()), counts.get("z"), bool(counts)


def case_counters_add_subtract_and_compare(number):
    hand, cost = Counter(wood=number, ore=1), Counter({"ore": 2, "wool": -1})
    spent = hand.copy()
    spent -= cost
    spent += hand
    return hand + cost, hand - cost, spent, cost <= hand, hand > spent, hand == Counter(["ore"]), dict(hand)


def case_a_counter_is_equal_to_a_dict_only_key_for_key(number):
    counts = Counter({1: 1, 2: number})
    return counts == {1: 1}, {1: 1, 2: 2} == counts, counts != Counter([1])  # noqa: SIM300


def case_a_default_dict_of_numbers(number):
    totals = defaultdict(int)
    for rank in _ranks(number):
        totals[rank] += rank
    totals[7] += 0.5
    return totals[8], totals, max(totals, key=totals.get), totals.pop(7), len(totals.keys())


def case_a_default_dict_gives_each_key_its_own_container(number):
    groups, seen, nested = defaultdict(list), defaultdict(set), defaultdict(dict)
    for place, rank in enumerate(_ranks(number)):
        groups[rank].append(place)
        seen[rank % 2].add(rank)
        nested[rank][place] = "x"
    return groups, seen, nested, groups[11], groups.get(12), list(groups)


def case_plain_dicts_are_not_disturbed(number):
    names = {1: "one", 2: "two"}
    return Counter(names.values()), names[number]


PRICES = {"hut": Counter(wood=1, ore=2), "road": Counter(["wood"])}


class Stores:
    goods: Counter[str]
    piles: defaultdict[int, list[int]]

    def __init__(self):
        self.goods, self.piles = Counter(ore=3), defaultdict(list)
        self.piles[1].append(4)


STORES = Stores()


def case_counters_made_before_play_can_be_read(number):
    hand = Counter(wood=number, ore=2)
    affordable = [name for name, price in PRICES.items() if hand >= price]
    return affordable, list(PRICES["hut"].elements()), PRICES["road"]["ore"], STORES.goods - PRICES["hut"]


def case_a_default_dict_made_before_play_keeps_its_entries(number):
    return STORES.piles[1], STORES.piles.get(number), len(STORES.piles)
