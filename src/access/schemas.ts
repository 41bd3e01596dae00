import { z } from "zod";
import { instant } from "../matches/schemas.js";

const label = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1)
    .max(maxLength)
    .refine((text) => !/[\p{Cc}\p{Surrogate}]/u.test(text), "must not contain control characters");

export const keyRequest = z.object({
  user: label(100),
  role: label(40),
  attributes: z
    .record(z.string().regex(/^[a-z]\w{0,39}$/i, "must be letters, digits or _"), label(500))
    .default({})
    .describe("What row filters read: `region` fills `{user_region}`"),
});
export type KeyRequest = z.output<typeof keyRequest>;

export const apiKey = z
  .object({
    id: z.int(),
    prefix: z.string().describe("The key's first characters, to tell keys apart"),
    user: z.string(),
    role: z.string(),
    attributes: z.record(z.string(), z.string()),
    created_at: instant,
    revoked_at: instant.nullable(),
  })
  .meta({ id: "ApiKey" });
export type ApiKey = z.output<typeof apiKey>;

export const newApiKey = apiKey
  .extend({ key: z.string().describe("Shown once: only its hash is stored") })
  .meta({ id: "NewApiKey" });
export type NewApiKey = z.output<typeof newApiKey>;
