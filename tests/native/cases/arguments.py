"""Arguments of no one type or count: the arms of a conditional expression, and lists that are spread."""


def case_arms_of_two_types_can_be_tested(number):
    names, counts = ["a"] * number, {step: step for step in range(3 - number)}
    if names if number % 2 else counts:
        return 1
    return 2 if not (counts if number > 4 else names if number else "x") else 3


def case_arms_of_two_types_can_be_measured(number):
    names, counts = ["a"] * number, {step: step for step in range(3 - number)}
    return bool(names if number % 2 else counts), len(names if number > 2 else counts if number else "word")


def case_only_the_chosen_arm_is_run(number):
    left = [1, 2]
    is_odd = bool(left.pop() - 2 if number % 2 else left)
    return is_odd, left, bool(number if True else left.pop())


def case_a_list_can_be_spread_among_the_arguments_of_min_and_max(number):
    sizes = [number, 4, -number]
    return max(3, *sizes), min(*sizes, *(size * 2 for size in sizes), key=abs), max(*sizes)
