export function askActivities(): object {
  return {};
}
