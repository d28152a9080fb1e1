export function machineTimezone(): string {
  // With TZ set to a name that the platform does not know, it has none to give, and its clock runs on UTC.
  const { timeZone = "UTC" } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone === "Etc/Unknown" ? "UTC" : timeZone;
}
