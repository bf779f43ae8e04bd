-- Run by neovim.py, after the set-up from the docs. Every step waits for an answer, not for a time.

local PATIENCE_MS = 120000

local function ask(client, method, params)
  -- Given 0 for the buffer, Neovim would not send its pending changes first.
  local buffer = vim.api.nvim_get_current_buf()
  local reply = assert(client:request_sync(method, params, PATIENCE_MS, buffer))
  assert(not reply.err, vim.inspect(reply.err))
  return reply.result
end

-- Takes the completion called `label` at the file's $0, saves, and hovers over it.
local function try(path, label)
  vim.cmd.edit(vim.fn.fnameescape(path))
  local client
  local is_attached = vim.wait(PATIENCE_MS, function()
    client = vim.lsp.get_clients({ name = "alongside", bufnr = 0 })[1]
    return client ~= nil
  end)
  assert(is_attached, "no server for the filetype " .. vim.bo.filetype)

  local row, column = unpack(vim.fn.searchpos("\\$0"))
  vim.api.nvim_buf_set_text(0, row - 1, column - 1, row - 1, column + 1, {})
  local function at(byte)
    local line = vim.fn.getline(row)
    local position = { line = row - 1, character = vim.str_utfindex(line, client.offset_encoding, byte) }
    return { textDocument = vim.lsp.util.make_text_document_params(), position = position }
  end

  local list = ask(client, "textDocument/completion", at(column - 1))
  assert(list, "nothing is offered in " .. path)
  local item = vim.iter(list.items):find(function(item) return item.label == label end)
  assert(item, label .. " is not offered in " .. path)
  local edit = item.textEdit
    or { range = list.itemDefaults.editRange, newText = item.textEditText or item.label }
  vim.lsp.util.apply_text_edits({ edit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  vim.cmd("silent write")
  local hover = ask(client, "textDocument/hover", at(column - 2))
  return hover and hover.contents.value or vim.NIL
end

local hovers = {}
for path, label in vim.spairs(vim.json.decode(arg[1])) do
  hovers[path] = try(path, label)
end
io.stdout:write(vim.json.encode(hovers))
