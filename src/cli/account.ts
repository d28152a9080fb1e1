import { userInfo } from "node:os";

/** Who acted, as far as Sayback can know. In a container the account may have a number and no name. */
export function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return String(process.getuid?.());
  }
}
