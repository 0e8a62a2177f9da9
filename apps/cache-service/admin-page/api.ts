const TOKEN_KEY = "flockwork-admin-token";
const TIMEOUT_MS = 8000;

/** The service answered, and said no. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const token = {
  get: (): string | null => sessionStorage.getItem(TOKEN_KEY),
  set: (value: string): void => sessionStorage.setItem(TOKEN_KEY, value),
  forget: (): void => sessionStorage.removeItem(TOKEN_KEY),
};

export function get<Result>(name: string, query: Record<string, string> = {}): Promise<Result> {
  return send(`api/${name}?${new URLSearchParams(query)}`, {});
}

export function post<Result>(name: string, body: object): Promise<Result> {
  return send(`api/${name}`, { method: "POST", body: JSON.stringify(body) });
}

async function send<Result>(url: string, init: RequestInit): Promise<Result> {
  const response = await fetch(url, {
    ...init,
    headers: { authorization: `Bearer ${token.get()}`, "content-type": "application/json" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => Promise.reject(new Error("the service does not answer")));
  if (response.ok) return response.json();
  const body = await response.json().catch(() => ({ error: `the service answered with status ${response.status}` }));
  throw new ApiError(response.status, body.error);
}
