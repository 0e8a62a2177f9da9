-- Succeeds once the node has loaded its data and joined its peers, whether it leads or follows.
local TIMEOUT_S = 3

local path = os.getenv('STORE_DATA_DIR') .. '/console.sock'
local console = require('socket').tcp_connect('unix/', path, TIMEOUT_S)
local answer = console and console:write('box.info.status\n') and console:read('\n...\n', TIMEOUT_S)
local status = answer and answer:match('\n%- (%w+)\n') or 'not answering'
print(status)
os.exit(status == 'running' and 0 or 1)
