// Takes a redis-semaphore mutex at its defaults, says so, and holds it until it is killed.
import { Redis } from "ioredis";
import { Mutex } from "redis-semaphore";

const [port = 0, key] = process.argv.slice(2).map(Number);
const mutex = new Mutex(new Redis(port, "127.0.0.1"), `job-${key}`);
while (!(await mutex.tryAcquire()));
console.log("acquired");
