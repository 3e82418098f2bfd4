import { useState } from "preact/hooks";
import { complaintOf, Refused, signIn } from "../api.ts";
import { useWords } from "../messages.ts";
import type { Preferences } from "../preferences.ts";
import { Brand, Complaint, Switches } from "./controls.tsx";

export function SignIn({ preferences, isOldLink }: { preferences: Preferences; isOldLink: boolean }) {
  const words = useWords();
  const [token, setToken] = useState("");
  const [failure, setFailure] = useState<unknown>();
  const isWrong = failure instanceof Refused && failure.status === 401;
  const complaint = isWrong ? words.signIn.wrong : failure ? complaintOf(failure, words.unreachable) : undefined;

  function submit(event: Event): void {
    event.preventDefault();
    signIn(token.trim()).catch(setFailure);
  }

  return (
    <main class="sign-in">
      <form onSubmit={submit}>
        <Brand />
        <h1>{words.signIn.title}</h1>
        <p>{words.signIn.how}</p>
        <label>
          {words.signIn.token}
          <input
            type="password"
            autocomplete="current-password"
            required
            autofocus
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
        </label>
        <Complaint text={complaint ?? (isOldLink ? words.signIn.oldLink : undefined)} />
        <button type="submit" class="primary">{words.signIn.submit}</button>
      </form>
      <footer>
        <Switches preferences={preferences} />
      </footer>
    </main>
  );
}
