# Loads an adapter in Ruby, and answers questions about it.
module LifeDriver
  QUESTIONS = $stdin.dup
  ANSWERS = $stdout.dup
  NAMES = %i[next_generation next_gen next_state].freeze
  MEMORY_LIMIT = 2 * 1024**3
  BLINKER = '...../..O../..O../..O../.....'.freeze

  def self.run(adapter)
    $stdin.reopen(File::NULL)
    limit_memory
    load_theirs(adapter)
    name = NAMES.find { |wanted| MAIN.respond_to?(wanted, true) }
    return say("@error it has no #{NAMES.join(', ')} at the top level") unless name

    say "@life #{name}"
    QUESTIONS.each_line { |question| say reply(name, question.chomp) }
  end

  def self.limit_memory
    Process.setrlimit(:AS, MEMORY_LIMIT)
  rescue NotImplementedError, ArgumentError, SystemCallError
    nil # Windows has no such limit, macOS may refuse, and a lower one may be in force
  end

  def self.load_theirs(adapter)
    require File.expand_path(adapter)
  rescue SyntaxError => e
    abort e.message # with no backtrace, whose form differs between versions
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
    grid = grid_of(question)
    value = MAIN.send(:next_gen, grid) || grid
    return picture(grid) if value.equal?(grid)

    new_picture(value, question) || picture(in_place? ? grid : value)
  end

  # A method that changes the grid still has a value: a range, perhaps, or a copy of the old grid.
  # On a still life that can look like an answer, so a blinker decides.
  def self.in_place?
    return @in_place unless @in_place.nil?

    grid = grid_of(BLINKER)
    @in_place = !new_picture(MAIN.send(:next_gen, grid), BLINKER) && !new_picture(grid, BLINKER).nil?
  rescue StandardError
    @in_place = false
  end

  # Nil unless the value is a grid of the question's size, and differs from it.
  def self.new_picture(value, question)
    answer = picture(value)
    answer if answer != question && answer.tr('O', '.') == question.tr('O', '.')
  rescue TypeError
    nil
  end

  def self.grid_of(picture)
    picture.split('/').map { |row| row.chars.map { |mark| mark == 'O' } }
  end

  def self.picture(rows)
    items(rows).map { |row| items(row).map { |state| '.O'[bit(state)] }.join }.join('/')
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
