// healthcheck.js VARIABLE PATH: succeeds when PATH answers with 200 at the host:port that VARIABLE holds.
const [variable, path] = process.argv.slice(2);
const address = process.env[variable].replace(/^(0\.0\.0\.0|\[::\])?:/, "127.0.0.1:");
fetch(`http://${address}${path}`).then(async (response) => {
  console.log(await response.text());
  process.exit(response.ok ? 0 : 1);
});
