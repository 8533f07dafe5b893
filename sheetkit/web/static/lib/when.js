/**
 * The time of day, with the date unless that is today's.
 * @param {number} time As Date.now() gives it.
 */
export function when(time) {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
}
