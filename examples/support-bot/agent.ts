/** A stand-in for a model: it quotes the source that shares most words with the question. */
interface Input {
  query: string;
  context: string[];
}

const words = (text: string): string[] => text.toLowerCase().match(/[a-z]{5,}/g) ?? [];

export function answer({ query, context }: Input) {
  const shared = context.map((source) => words(source).filter((word) => words(query).includes(word)).length);
  const most = Math.max(0, ...shared), best = shared.indexOf(most);
  return most === 0
    ? { text: "I don't know; a person will take over.", citations: [], trajectory: ["search", "hand_over"] }
    : { text: context[best], citations: [best], trajectory: ["search"] };
}
