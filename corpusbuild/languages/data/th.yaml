sentences:
  # Thai has no full stop. A sentence ends at a space before one of these.
  openers:
    - เขา เธอ พวกเขา พระองค์ ต่อมา หลังจาก จากนั้น ภายหลัง ในปี เมื่อปี ปัจจุบัน นอกจากนี้ อย่างไรก็ตาม ทั้งนี้ ดังนั้น
    - ในระหว่าง ในช่วง ขณะเดียวกัน
