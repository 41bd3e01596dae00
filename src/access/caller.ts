/** What a route can ask of its caller. */
export type Permission = "read" | "predict" | "ask" | "admin";

export interface Caller {
  user: string;
  role: string;
  attributes: Record<string, string>;
  permissions: Permission[];
}

/** The caller on loopback while no key exists, and the person at the command line. */
export const LOCAL_ADMIN: Caller = {
  user: "local",
  role: "admin",
  attributes: {},
  permissions: ["read", "predict", "ask", "admin"],
};
