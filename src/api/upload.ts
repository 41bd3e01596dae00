import type { Request, Response } from "express";
import multer from "multer";
import { messageOf, Refusal } from "../errors.js";
import { UPLOAD_LIMITS } from "../sources/constants.js";

const { files, fileBytes, totalBytes } = UPLOAD_LIMITS;
export const UPLOAD_RULE = `up to ${files} files of ${fileBytes / 2 ** 20} MB each, ${totalBytes / 2 ** 20} MB in all`;

/** Reads a multipart form into memory: its files, and its other fields into `request.body`. */
export async function receiveFiles(
  request: Request,
  response: Response,
): Promise<Express.Multer.File[]> {
  const tooLarge = new Refusal("too_large", `Send ${UPLOAD_RULE}.`);
  const length = Number(request.get("content-length"));
  if (length > totalBytes) throw tooLarge;
  if (!length || !request.is("multipart/form-data")) {
    throw new Refusal("invalid", "Send the files as multipart/form-data, with a Content-Length.");
  }
  const parse = multer({
    // A file's folder can name its league and season.
    preservePath: true,
    limits: { files, fileSize: fileBytes, fields: 10, fieldSize: 100 },
  }).any();
  const error = await new Promise<unknown>((resolve) => void parse(request, response, resolve));
  if (error instanceof multer.MulterError && error.code.startsWith("LIMIT_FILE_")) throw tooLarge;
  if (error) throw new Refusal("invalid", `The form cannot be read: ${messageOf(error)}.`);
  const received = request.files as Express.Multer.File[];
  if (received.length === 0) throw new Refusal("invalid", "files: the form has no file.");
  return received;
}
