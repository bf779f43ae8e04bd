/**
 * Returns an address without its user, password, query and fragment. It is not parsed, since a
 * mistyped address, or a password with a slash in it, must be hidden too.
 */
export function withoutSecrets(address: string): string {
  const [, scheme = "", rest = ""] = /^([a-z][\w+.-]*:\/\/)?(.*)$/is.exec(address) ?? [];
  // In a Hugging Face name, "@" comes before a revision.
  const hasUser = rest.includes("@") && (!/^hf:/i.test(scheme) || /^[^/]*@|:.*@/s.test(rest));
  // If "?" comes first, either the password or the query goes on past the "@".
  if (hasUser && /[?#].*@/s.test(rest)) return `${scheme}…`;
  return scheme + (hasUser ? rest.slice(rest.lastIndexOf("@") + 1) : rest).replace(/[?#].*/s, "");
}
