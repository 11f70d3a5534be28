-- A GM's few minutes in Neovim, set up as the manual says. From the repository, with `domesday` on the PATH:
--   nvim --clean -l tests/neovim/session.lua
local manual = table.concat(vim.fn.readfile("book/src/editor.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. "/my könig"
vim.fn.mkdir(folder .. "/turns", "p")
vim.fn.writefile({
  'rules = "cities-and-kings"',
  'include = "turns/*.toml"',
  'kingdom = { alignment = "N", start = "Pharast 4711", treasury = 50 }',
  'settlement = [{ name = "Stagfall", buildings = "House" }]',
}, folder .. "/campaign.toml")
vim.fn.writefile({
  "[[turn]]\r",
  'stability_roll = "skip"\r',
  'income_roll = "skip"\r',
  'build = { name = "🏰", type = "Inn", in = "Stagfall" }\r',
}, folder .. "/turns/1.toml")

local function await(what, is_so)
  assert(vim.wait(20000, is_so, 20), "never saw " .. what .. "\n" .. vim.inspect(vim.diagnostic.get()))
  print("saw " .. what .. "\n")
end

local function line()
  return vim.fn.getline(4)
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
end

vim.cmd.edit(vim.fn.fnameescape(folder .. "/turns/1.toml"))
await("the price of the Inn", function()
  local hints = vim.lsp.inlay_hint.get({ bufnr = 0 })
  return vim.iter(hints):any(function(hint) return vim.startswith(hint.inlay_hint.label, "−10 → ") end)
end)

vim.cmd("4s/Inn/Tavren/")
await("the slip underlined, after an emoji", function()
  local found = vim.diagnostic.get(0)[1]
  return found and line():sub(found.col + 1, found.end_col) == '"Tavren"'
end)
act("Write Tavern")
await("it mended", function() return line():find('"Tavern"') and #vim.diagnostic.get() == 0 end)

local cursor = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 3, character = 48 } }
local offers = vim.lsp.get_clients()[1]:request_sync("textDocument/completion", cursor, 20000).result
assert(offers[1].label == "Stagfall", vim.inspect(offers))
vim.api.nvim_win_set_cursor(0, { 4, #line() - 5 })
vim.lsp.buf.rename("Elk’s Rest")
await("the town renamed in both files", function()
  local opening = vim.fn.bufnr("campaign.toml")
  -- Neovim tells the server of that file a moment after it has edited it.
  local is_told = opening > 0 and #vim.lsp.get_clients({ bufnr = opening }) > 0
  return is_told and line():find('"Elk’s Rest" }$') and vim.fn.getbufline(opening, 4)[1]:find("Elk’s Rest")
end)
-- Neovim holds back a file's changes until something is asked about it.
local opening = vim.fn.bufnr("campaign.toml")
local about = { textDocument = { uri = vim.uri_from_bufnr(opening) } }
local outline = vim.lsp.get_clients()[1]:request_sync("textDocument/documentSymbol", about, 20000, opening).result
assert(outline[#outline].name == "Elk’s Rest", vim.inspect(outline))

act("Begin the next month")
await("the next month in a file of its own", function()
  local lines = vim.fn.getbufline(vim.fn.bufnr("turns/2.toml"), 1)
  return lines[1] == "[[turn]] # Gozran 4711"
end)
