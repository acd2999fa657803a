/** Sorting things into groups. */

/** Each key with its members, in the order in which they first come.
 * @template T @param {T[]} members @param {(member: T) => string} keyOf @returns {[string, T[]][]} */
export function groupsOf(members, keyOf) {
  const groups = /** @type {Map<string, T[]>} */ (new Map());
  for (const member of members) {
    const key = keyOf(member);
    if (!groups.get(key)?.push(member)) groups.set(key, [member]);
  }
  return [...groups];
}
