// A bot for arena in one file, in C++17 with the standard library alone. Yours is `decide`, at the end.
// The messages and the view's calls are listed in docs/protocol.md of the arena-replay package.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// A JSON value. Write an object as Json{{"x", 1}, {"y", 2}} and a list as Json::list({1, 2}).
class Json {
 public:
  using Field = std::pair<const char*, Json>;

  Json() = default;
  Json(bool value) : kind_(Kind::Boolean), number_(value) {}
  Json(int value) : kind_(Kind::Number), number_(value) {}
  Json(double value) : kind_(Kind::Number), number_(value) {}
  Json(const char* value) : kind_(Kind::Text), text_(value) {}
  Json(std::string value) : kind_(Kind::Text), text_(std::move(value)) {}
  Json(std::initializer_list<Field> fields);

  static Json list(std::vector<Json> items = {}) {
    Json json;
    json.kind_ = Kind::List;
    json.items_ = std::move(items);
    return json;
  }

  static Json parse(const std::string& line) {
    const char* at = line.c_str();
    return read(at);
  }

  bool isNull() const { return kind_ == Kind::Null; }
  bool isTrue() const { return number_ != 0; }
  double number() const { return number_; }
  int integer() const { return static_cast<int>(number_); }
  const std::string& text() const { return text_; }
  const std::vector<Json>& items() const { return items_; }

  // A field that is missing reads as null, and null reads as 0, "" or an empty list.
  const Json& operator[](const std::string& key) const {
    static const Json null;
    for (size_t index = 0; index < keys_.size(); index++)
      if (keys_[index] == key) return items_[index];
    return null;
  }

  void set(const std::string& key, Json value) {
    kind_ = Kind::Object;
    size_t index = 0;
    while (index < keys_.size() && keys_[index] != key) index++;
    if (index == keys_.size()) keys_.push_back(key);
    items_.resize(keys_.size());
    items_[index] = std::move(value);
  }

  void add(Json item) {
    kind_ = Kind::List;
    items_.push_back(std::move(item));
  }

  std::string dump() const {
    if (kind_ == Kind::Null || !std::isfinite(number_)) return "null";
    if (kind_ == Kind::Boolean) return isTrue() ? "true" : "false";
    if (kind_ == Kind::Text) return quoted(text_);
    if (kind_ == Kind::Number) return formatted("%.17g", number_);
    std::string parts;
    for (size_t index = 0; index < items_.size(); index++) {
      if (index > 0) parts += ',';
      if (kind_ == Kind::Object) parts += quoted(keys_[index]) + ':';
      parts += items_[index].dump();
    }
    return kind_ == Kind::Object ? '{' + parts + '}' : '[' + parts + ']';
  }

 private:
  enum class Kind { Null, Boolean, Number, Text, List, Object };

  template <typename Value>
  static std::string formatted(const char* format, Value value) {
    char text[32];
    std::snprintf(text, sizeof text, format, value);
    return text;
  }

  static std::string quoted(const std::string& text) {
    std::string result = "\"";
    for (unsigned char letter : text) {
      if (letter < ' ' || letter == '"' || letter == '\\') result += formatted("\\u%04x", letter);
      else result += static_cast<char>(letter);
    }
    return result + '"';
  }

  // arena writes valid JSON without spaces, and escapes nothing outside ASCII, so this checks nothing.
  static Json read(const char*& at) {
    if (*at == '"') return readText(at);
    if (*at == 'n') return at += 4, Json();
    if (*at == 't') return at += 4, Json(true);
    if (*at == 'f') return at += 5, Json(false);
    if (*at != '[' && *at != '{') {
      char* end;
      const double number = std::strtod(at, &end);
      return at = end, Json(number);
    }
    Json json;
    json.kind_ = *at++ == '[' ? Kind::List : Kind::Object;
    while (*at != ']' && *at != '}') {
      if (json.kind_ == Kind::Object) json.keys_.push_back(readText(at)), at++;
      json.items_.push_back(read(at));
      if (*at == ',') at++;
    }
    return at++, json;
  }

  static std::string readText(const char*& at) {
    static const std::string escapes = "\"\\bfnrt", meanings = "\"\\\b\f\n\r\t";
    std::string text;
    for (at++; *at != '"'; at++) {
      if (*at != '\\') text += *at;
      else if (*++at != 'u') text += meanings[escapes.find(*at)];
      else text += static_cast<char>(std::stoi(std::string(at + 1, 4), nullptr, 16)), at += 4;
    }
    return at++, text;
  }

  Kind kind_ = Kind::Null;
  double number_ = 0;
  std::string text_;
  std::vector<std::string> keys_;
  std::vector<Json> items_;
};

inline Json::Json(std::initializer_list<Field> fields) : kind_(Kind::Object) {
  for (const Field& field : fields) set(field.first, field.second);
}

// The flush in std::endl matters: arena cannot read a line that is still in a buffer.
void send(const Json& message) { std::cout << message.dump() << std::endl; }

Json receive() {
  std::string line;
  if (!std::getline(std::cin, line)) std::exit(0);
  return Json::parse(line);
}

// Asks the view, as in call("enemies", {3}). A unit can stand wherever a cell is wanted.
Json call(const char* name, std::vector<Json> args = {}) {
  send({{"type", "call"}, {"name", name}, {"args", Json::list(std::move(args))}});
  const Json reply = receive();
  if (reply["type"].text() == "error") throw std::runtime_error(reply["message"].text());
  return reply["value"];
}

struct Turn {
  Json self, params;
  Json memory;  // This unit's own, kept from turn to turn. Keep it here and not in a variable, so that a rewind works.
  Json trace;   // Shows in the viewer when you click the unit, and so does each line that you print.
};

Json introduce();
Json decide(Turn& turn);

int main() {
  std::ios::sync_with_stdio(false);
  for (;;) {
    const Json message = receive();
    const std::string& type = message["type"].text();
    if (type == "start") send(introduce());
    if (type != "decide") continue;
    Turn turn{message["self"], message["params"], message["memory"], Json()};
    Json answer{{"type", "action"}};
    try {
      answer.set("action", decide(turn));
    } catch (const std::exception& error) {
      answer.set("error", Json{{"message", error.what()}});
    }
    answer.set("memory", turn.memory);
    answer.set("trace", turn.trace);
    send(answer);
  }
}

// ---- Your bot ----

// A scenario can change the parameters for each unit: `params: { woundedWeight: 0 }`.
Json introduce() { return {{"type", "ready"}, {"icon", "☺"}, {"params", Json{{"woundedWeight", 5}}}}; }

// Called once a turn. It returns one action: move, attack, ability or idle.
Json decide(Turn& turn) {
  const Json enemies = call("enemies", {8});
  Json best, candidates;
  double bestScore = -INFINITY;
  for (const Json& enemy : enemies.items()) {
    const double dx = enemy["x"].number() - turn.self["x"].number(), dy = enemy["y"].number() - turn.self["y"].number();
    const double closeness = -std::sqrt(dx * dx + dy * dy);
    const double wounded = turn.params["woundedWeight"].number() * (1 - enemy["hp"].number() / enemy["maxHp"].number());
    candidates.add({{"unit", enemy["id"]}, {"terms", Json{{"near", closeness}, {"wounded", wounded}}}});
    if (closeness + wounded > bestScore) best = enemy, bestScore = closeness + wounded;
  }
  turn.trace.set("candidates", candidates);

  if (!best.isNull()) {
    if (call("inRange", {best}).isTrue()) {
      turn.memory.set("attacks", turn.memory["attacks"].integer() + 1);
      turn.trace.set("values", Json{{"attacks", turn.memory["attacks"]}});
      return {{"type", "attack"}, {"target", best["id"]}, {"why", "in-range"}};
    }
    const Json path = call("pathTo", {best, Json{{"within", turn.self["range"]}}});
    if (!path["cells"].items().empty()) {
      turn.trace.set("paths", Json::list({path}));
      return {{"type", "move"}, {"to", path["cells"].items()[0]}, {"target", best["id"]}, {"why", "chase"}};
    }
  }

  // The dice are seeded, so the same seed gives the same match. rand() and a clock would spoil that.
  const Json neighbours = call("neighbours");
  Json freeCells = Json::list();
  for (const Json& cell : neighbours.items())
    if (call("isFree", {cell}).isTrue()) freeCells.add(cell);
  const Json step = call("dice.pick", {freeCells});
  if (step.isNull()) return {{"type", "idle"}, {"why", "boxed-in"}};
  return {{"type", "move"}, {"to", step}, {"why", "wander"}};
}
