# Loads an adapter in Ruby, and answers questions about it.
module LifeDriver
  QUESTIONS = $stdin.dup
  ANSWERS = $stdout.dup
  NAMES = %i[next_generation next_gen next_state].freeze

  def self.run(adapter)
    $stdin.reopen(File::NULL)
    require File.expand_path(adapter)
    name = NAMES.find { |wanted| MAIN.respond_to?(wanted, true) }
    return say("@error it has no #{NAMES.join(', ')} at the top level") unless name

    say "@life #{name}"
    QUESTIONS.each_line { |question| say reply(name, question.chomp) }
  end

  def self.reply(name, question)
    "@life #{send("answer_#{name}", question)}"
  rescue Exception => e # a stack overflow and an exit are their accidents too
    place = e.backtrace.to_a.find { |frame| frame.start_with?(HOME) }
    "@error #{place && "#{place[/\A.+?:\d+/]}: "}#{e.class}: #{e.message.lines.first&.chomp}"
  end

  def self.answer_next_generation(question)
    live = question.split.map { |cell| cell.split(',').map(&:to_i) }
    items(MAIN.send(:next_generation, live)).map { |cell| items(cell).join(',') }.join(' ')
  end

  def self.answer_next_gen(question)
    grid = question.split('/').map { |row| row.chars.map { |mark| mark == 'O' } }
    rows = items(MAIN.send(:next_gen, grid) || grid)
    rows.map { |row| items(row).map { |state| '.O'[bit(state)] }.join }.join('/')
  end

  def self.answer_next_state(question)
    alive, neighbours = question.split.map(&:to_i)
    bit(MAIN.send(:next_state, alive == 1, neighbours))
  end

  def self.items(collection)
    return collection.to_a if collection.is_a?(Enumerable) && !collection.is_a?(Hash)

    raise TypeError, "the adapter gave #{collection.inspect}, not an array"
  end

  def self.bit(state)
    return 1 if [true, 1].include?(state)
    return 0 if [false, 0, nil].include?(state)

    raise TypeError, "the adapter gave #{state.inspect} for a cell, not true or false"
  end

  def self.say(line)
    ANSWERS.write("\n#{line}\n")
    ANSWERS.flush
  end
end

LifeDriver::MAIN = self
LifeDriver::HOME = "#{Dir.pwd}/"
LifeDriver.run(ARGV.shift)
