export function ingestActivities(): object {
  return {};
}
