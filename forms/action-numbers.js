// Action numbers as process variables.

const LONGEST_VARIABLE = 2000;

/**
 * Such as {actions: "1-40,52"}. What does not fit goes on in actions2, actions3 and so on.
 * @param {string} name
 * @param {Iterable<number>} numbers
 * @returns {Record<string, string>}
 */
export function actionVariables(name, numbers) {
  const all = new Set(numbers);
  const ascending = [...all].sort((a, b) => a - b);
  const lasts = ascending.filter((number) => !all.has(number + 1));
  const ranges = ascending
    .filter((number) => !all.has(number - 1))
    .map((first, index) => (first === lasts[index] ? `${first}` : `${first}-${lasts[index]}`));
  const parts = ranges.join(',').match(new RegExp(`\\d.{0,${LONGEST_VARIABLE - 1}}(?=,|$)`, 'g')) ?? [];
  return Object.fromEntries(parts.map((part, index) => [index ? `${name}${index + 1}` : name, part]));
}
