import { expect, test } from "vitest";
import { splitCommand } from "./command.js";

test.each([
  ["php  job.php\t--env=prod ", ["php", "job.php", "--env=prod"]],
  [`"/opt/my app/job" --name='a "b"' ""`, ["/opt/my app/job", '--name=a "b"', ""]],
  ["job my\\ file it\\'s", ["job", "my file", "it's"]],
  ["artisan App\\Jobs\\Resize 'App\\Jobs' \"App\\Jobs\"", ["artisan", "App\\Jobs\\Resize", "App\\Jobs", "App\\Jobs"]],
  ["job $HOME *.php ; a|b #c `d`", ["job", "$HOME", "*.php", ";", "a|b", "#c", "`d`"]],
])("%s", (line, words) => expect(splitCommand(line)).toEqual(words));

test.each([" ", "job 'open"])("refuses %j", (line) => expect(() => splitCommand(line)).toThrow());
