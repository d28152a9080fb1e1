import { Problem } from "../problem.ts";

export interface Finding {
  subject: string;
  /** Only `fail` makes `doctor` exit 1. */
  status: "ok" | "warn" | "fail";
  detail: string;
  mend?: string;
}

export type Check = () => Promise<Finding[]>;

/** Runs a probe, and takes a `Problem` that it throws for a failed finding. */
export async function probe(
  subject: string,
  work: () => Omit<Finding, "subject"> | Promise<Omit<Finding, "subject">>,
): Promise<Finding> {
  try {
    return { subject, ...(await work()) };
  } catch (error) {
    if (error instanceof Problem) return { subject, status: "fail", detail: error.message, mend: error.next };
    throw error;
  }
}
