import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { start } from "../../api/client";
import { currentLanguage } from "../../language";
import { useDraft } from "./use-draft";
import type { Answer, QuestionRequest } from "../../../../src/schemas";
import { viewerTimeZone } from "../../format";

/** Sends a question, and is pending until its turn is on the page. */
export function useAsk(conversation?: string): UseMutationResult<void, Error, QuestionRequest> {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const [model] = useDraft<string | undefined>("model", undefined);
  return useMutation({
    async mutationFn(request: QuestionRequest) {
      const run = await start("/ask", {
        conversation_id: conversation,
        time_zone: viewerTimeZone(),
        model,
        language: currentLanguage(),
        ...request,
      });
      // A new conversation is named after its first question.
      if (!conversation) await navigate(`/ask/conversations/${run.id}`);
      await queries.invalidateQueries({
        predicate: ({ queryKey }) => String(queryKey[0]).startsWith("/ask/conversations"),
      });
    },
  });
}

/**
 * How soon to look at some answers again. A stream for each would not do: a browser has six
 * connections to a site, and an approval can take a day.
 */
export function refreshMsOf(answers: Answer[] = []): number | false {
  if (answers.some(({ status }) => status === "running")) return 600;
  return answers.some(({ status }) => status === "awaiting_approval") && 3000;
}
