/**
 * All that we take from the AI SDK, so that the bundle carries it once. The main modules of the first two read
 * `ANTHROPIC_BASE_URL` and `OPENAI_BASE_URL` as they load, and throw if one is empty or may not be read.
 */
export { AnthropicLanguageModel } from "@ai-sdk/anthropic/internal";
export { OpenAIResponsesLanguageModel } from "@ai-sdk/openai/internal";
export { createOpenAICompatible } from "@ai-sdk/openai-compatible";
